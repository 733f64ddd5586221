import { PLAN_DONE } from "../builtins/plan.ts";
import { planAt } from "./calls.ts";
import type { ScriptedTurn, ToolResults } from "./model.ts";

const PLAN = ["Read the rule", "Agree on the new one", "Change the code"];
const FILE = "shop/pricing.py";
const ITEMS_NOW = "12";

/** Whether a request asks for the one change that the script knows how to make. */
export function asksForChange(request: string): boolean {
  const verb = request.search(/\b(?:change|edit|fix)\b/i);
  return verb >= 0 && /\bdiscount/i.test(request.slice(verb));
}

/** Reads the discount's rule, asks what it should be, and edits it. */
export function codingTurn(_request: string, results: ToolResults): ScriptedTurn {
  const source = results.get("read_file");
  if (source === undefined) {
    return {
      says: { text: "I'll look at how the discount is worked out.", ms: 600 },
      calls: [planAt(PLAN, 0), { tool: "read_file", input: { path: FILE } }],
    };
  }

  const answer = results.get("ask_user");
  if (answer === undefined) {
    const question = `The discount starts at **${ITEMS_NOW} items**. Where should it start?`;
    const options = ["6 items", "10 items", "20 items"];
    return { calls: [planAt(PLAN, 1), { tool: "ask_user", input: { question, options } }] };
  }
  const items = /\b[1-9]\d{0,3}\b/.exec(answer)?.[0] ?? ITEMS_NOW;
  if (items === ITEMS_NOW) return closing("I got no new number of items, so I changed nothing.");

  const edited = results.get("edit");
  if (edited === undefined) {
    const rule = /.*items >= .*/.exec(source)?.[0] ?? "";
    const changed = rule.replace(ITEMS_NOW, items);
    return {
      says: { text: "One line has to change.", ms: 600 },
      calls: [
        planAt(PLAN, 2),
        { tool: "edit", input: { path: FILE, old_string: rule, new_string: changed } },
      ],
    };
  }
  if (!edited)
    return closing(`The edit was not made, so the discount stays at ${ITEMS_NOW} items.`);
  if (results.get("update_plan") !== PLAN_DONE) return { calls: [planAt(PLAN, PLAN.length)] };
  return closing(`\`discount()\` now takes 10% off from **${items} items**, not ${ITEMS_NOW}.`);
}

function closing(outcome: string): ScriptedTurn {
  const text = `${outcome}\n\n*This demo's model is scripted, and works on a copy of the sample.*`;
  return { says: { text, ms: 1200 } };
}
