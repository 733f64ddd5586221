import { describe, expect, it } from "vitest";
import { resolveSettings } from "../settings-schema.ts";
import { view } from "../view/view.ts";
import { KeyedLists } from "./keyed-list.ts";
import { reduce } from "./reduce.ts";
import { initialState } from "./state.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const stateOf = (events, from = initialState("run", 0)) =>
  events.reduce((state, event) => reduce(state, event, 0), from);
const start = (n, more?) => ({
  type: "tool_execution_start",
  callId: `call-${n}`,
  toolName: "read_file",
  args: { path: `${n}.ts` },
  ...more,
});

/** The state with copies of its calls and sub-agents that count how often these fields are read. */
function counting(state, ...fields) {
  const count = { reads: 0 };
  const watch = (item) =>
    new Proxy(item, {
      get(target, field) {
        if (fields.includes(field)) count.reads += 1;
        return target[field];
      },
    });
  return [{ ...state, entries: state.entries.map(watch), agents: state.agents.map(watch) }, count];
}

const chain = (length) =>
  times(length, (n) => [
    { type: "subagent_start", agentId: `a${n}`, name: `a${n}`, parentId: `a${n - 1}` },
    start(n, { agentId: `a${n}` }),
  ]).flat();

describe("a long run", () => {
  it("finds a call or a sub-agent without looking at the others", () => {
    const [state, count] = counting(stateOf(chain(300)), "callId", "agentId");
    const ends = times(300, (n) => [
      { type: "tool_execution_end", callId: `call-${n}` },
      { type: "subagent_end", agentId: `a${n}` },
    ]);
    const { entries, agents } = stateOf(ends.flat(), state);
    expect([...entries, ...agents].every(({ status }) => status === "success")).toBe(true);
    expect(count.reads).toBeLessThan(300 * 10);
  });

  it("finds a passage without looking at the others, or at a call of the same name", () => {
    const write = (n) => ({ type: "text_delta", segment: `call-${n}`, text: "a" });
    const events = times(300, (n) => [write(n), start(n)]).flat();
    const [state, count] = counting(stateOf(events), "segment");
    const { entries } = stateOf(times(300, write), state);
    expect(entries.flatMap(({ text }) => text ?? [])).toEqual(times(300, () => "aa"));
    expect(count.reads).toBeLessThan(300 * 10);
  });

  it("draws a tree of sub-agents in one pass over them", () => {
    const [state, count] = counting(stateOf(chain(300)), "agentId", "parentId");
    view(state, { settings: resolveSettings(), now: 0 });
    expect(count.reads).toBeLessThan(300 * 10);
  });

  it("puts an open call into words once, however often it is shown", () => {
    const context = { settings: resolveSettings(), now: 0 };
    const [state, count] = counting(stateOf(times(300, start)), "args");
    view(state, context);
    count.reads = 0;
    view(stateOf([start(300)], state), context);
    expect(count.reads).toBe(0);
  });
});

it("keeps apart the lists that were made from one list", () => {
  const lists = new KeyedLists((item) => item);
  const base = times(100, String);
  expect(lists.find(base, "7")).toBe(7);
  const [left, right] = [lists.append(base, "left"), lists.append(base, "right")];
  const found = [base, left, right].map((list) =>
    ["left", "right"].map((it) => lists.find(list, it)),
  );
  expect(found).toEqual([
    [-1, -1],
    [100, -1],
    [-1, 100],
  ]);
});
