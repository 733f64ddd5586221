import { describe, expect, it } from "vitest";
import { createDemoAgent } from "../index.ts";
import { run } from "../testing/run.ts";

const instant = createDemoAgent({ sleep: async () => {} });

describe("the demo agent", () => {
  it("thinks, speaks, runs tools side by side, and answers from their results", async () => {
    const request = { text: "How do discounts work?" };
    const ran = await run(instant, request, undefined, { decide: () => "allow" });
    const { steps, state, memory, text, thinking, end } = ran;
    expect(steps.toSorted((a, b) => a.localeCompare(b))).toEqual([
      "agent__reader success",
      "glob success",
      "grep success",
      "read_file success",
      "save_note success",
    ]);
    expect(state).toMatchObject({ title: "🥐 A look at the bakery", agents: [{ name: "reader" }] });
    expect(state.plan.map((step) => step.status)).toEqual(["completed", "completed", "completed"]);
    expect(memory.note).toBe("For discount, see shop/pricing.py");
    expect(thinking).not.toBe("");
    expect(text).toContain("- `docs/delivery.md:4` The fee is waived");
    expect(text).toContain("```python\ndef discount(price_cents, items):\n    ");
    expect(text).toContain("| shop/pricing.py | 1 |");
    expect(text).toContain("scripted");
    expect(end).toEqual({ type: "run_end", outcome: "completed" });
  });

  it("finishes when it is denied, and when nobody is shown progress", async () => {
    const { text, memory, all, end } = await run(instant, {}, undefined, { wantsProgress: false });
    expect(text).toContain("I saved nothing");
    expect([memory.note, all("agent_update"), end.outcome]).toEqual([undefined, [], "completed"]);
  });

  it.each([
    ["Can I get a refund?", "From `docs/refunds.md`"],
    ["zebra (*[", "Nothing in the **5 files** mentions “zebra”"],
    ["👋", "“discount”"],
  ])("reacts to %s", async (request, expected) => {
    expect((await run(instant, { text: request })).text).toContain(expected);
  });

  it("fails a tool only when it is asked for the changelog", async () => {
    const { steps, text, end } = await run(instant, { text: "Read the changelog" });
    expect([steps, end.outcome]).toEqual([["read_file failed"], "completed"]);
    expect(text).toContain("on purpose");
  });

  it.each([
    ["10 items", "allow", ["read_file success", "edit success"], "from **10 items**, not 12"],
    ["make it 7", "allow", ["read_file success", "edit success"], "from **7 items**, not 12"],
    ["10 items", "deny", ["read_file success", "edit cancelled"], "stays at 12 items"],
    ["who knows", "allow", ["read_file success"], "I changed nothing"],
  ])("edits a copy of the sample, told %s and %s", async (answer, decision, expected, ending) => {
    const people = { decide: () => decision, answer: () => answer };
    const { steps, text } = await run(instant, { text: "Change the discount" }, undefined, people);
    expect(steps).toEqual(expected);
    expect(text).toContain(ending);
    expect((await run(instant, { text: "discount" })).text).toContain("items >= 12");
  });

  it("stops in the middle of a pause", async () => {
    const { text, end } = await run(createDemoAgent(), {}, (_, stop) => stop());
    expect([text, end.outcome]).toEqual(["", "stopped"]);
  });
});
