import { describe, expect, it } from "vitest";
import { texts, world, WRITES } from "../testing/world.ts";

const SUB_AGENTS = ["a", "b", "c"].map((agentId) => ({
  type: "subagent_start",
  agentId,
  name: `agent-${agentId}`,
  callId: `call-${agentId}`,
}));

describe("an agent's reports", () => {
  it("cost a handful of edits when 10,000 come in a second from several agents", async () => {
    const { dm, ask, platform, clock } = world({ streamMode: "progress" });
    const report = (at) => ({
      type: "agent_update",
      agentId: "abc"[at % 3],
      message: `Step ${at} ${"👨‍👩‍👧‍👦🇳🇴".repeat(20)}\uD83D`,
    });
    const reports = Array.from({ length: 10_000 }, (_, at) =>
      at % 100 === 0 ? [10, report(at)] : report(at),
    );
    const run = ask(dm, [SUB_AGENTS, reports, 4000, "Done."]);
    await clock.advance(4000);
    expect(texts(dm)).toEqual([
      expect.stringMatching(
        /agent-a\s+💬 Step 9999 [^]*agent-b\s+💬 Step 9997 [^]*agent-c\s+💬 Step 9998 /,
      ),
    ]);
    await run.done();
    expect(platform.calls.filter((it) => WRITES.includes(it.method)).length).toBeLessThan(8);
    expect(platform.refused()).toEqual([]);
  });

  it("reach the run's callbacks and the log, and a callback that throws harms nothing", async () => {
    const { dm, run, logs, clock } = world();
    const [trees, updates] = [[], []];
    const steps = [
      { type: "agent_update", title: " Audit ", emoji: "🔎" },
      { type: "agent_update", message: "  " },
      SUB_AGENTS[0],
      { type: "agent_update", agentId: "a", message: " Halfway " },
      "Done.",
    ];
    const timestamp = clock.now();
    const onAgentUpdate = (update) => {
      updates.push(update);
      throw new Error("Broken");
    };
    expect(
      await run(dm, steps, { onOpTree: (tree) => trees.push(tree), onAgentUpdate }),
    ).toMatchObject({ text: "Done." });
    expect(trees).toMatchObject([
      { title: "🔎 Audit", children: [] },
      { children: [{ name: "agent-a", report: "Halfway" }] },
    ]);
    expect(updates).toEqual([
      {
        message: "Halfway",
        timestamp,
        runId: expect.any(String),
        agentId: "a",
        agentPath: "main/agent-a",
        callPath: "main/call-a",
      },
    ]);
    expect(logs.filter((it) => it.event).map((it) => [it.event, it.message])).toEqual([
      ["agent:title", "Audit"],
      ["agent:progress", "[PROGRESS UPDATE] Halfway"],
    ]);
  });
});
