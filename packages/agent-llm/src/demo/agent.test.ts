import { describe, expect, it } from "vitest";
import { createDemoAgent } from "../index.ts";
import { run } from "../testing/run.ts";

const instant = createDemoAgent({ sleep: async () => {} });

describe("the demo agent", () => {
  it("thinks, speaks, runs tools side by side, and answers from their results", async () => {
    const { events, text, thinking, end } = await run(instant, { text: "How do discounts work?" });
    const steps = events
      .filter((event) => event.callId)
      .map((event) => event.toolName ?? event.status);
    expect(steps).toEqual(["glob", "grep", "success", "success", "read_file", "success"]);
    expect(thinking).not.toBe("");
    expect(text).toContain("- `docs/delivery.md:4` The fee is waived");
    expect(text).toContain("```python\ndef discount(price_cents, items):\n    ");
    expect(text).toContain("| shop/pricing.py | 2 |");
    expect(text).toContain("scripted");
    expect(end).toEqual({ type: "run_end", outcome: "completed" });
  });

  it.each([
    ["Can I get a refund?", "From `docs/refunds.md`"],
    ["zebra (*[", "Nothing in the **5 files** mentions “zebra”"],
    ["👋", "“discount”"],
  ])("reacts to %s", async (request, expected) => {
    expect((await run(instant, { text: request })).text).toContain(expected);
  });

  it("stops in the middle of a pause", async () => {
    const { text, end } = await run(createDemoAgent(), {}, (_, stop) => stop());
    expect([text, end.outcome]).toEqual(["", "stopped"]);
  });
});
