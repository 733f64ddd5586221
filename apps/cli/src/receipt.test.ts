import { describe, expect, it } from "vitest";
import { hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

const progress = { narration: "fold", onFinish: "collapse" };
const diff = `@@ -1 +1,100 @@\n-old\n${"+a line of the new file\n".repeat(100)}`;

/** Thirty steps, each with narration. Every third is an edit, one fails, and one needs approval. */
const working = (sleep) =>
  async function* (_, { confirm }) {
    for (let step = 1; step <= 30; step++) {
      const [callId, edits] = [`call-${step}`, step % 3 === 0];
      const [toolName, command] = edits ? ["edit"] : ["bash", `make step${step}`];
      yield { type: "text_delta", text: `Narration ${step}.` };
      await sleep(500);
      yield { type: "tool_execution_start", callId, toolName, args: { command } };
      if (step === 2) await confirm({ callId, toolName, risk: "low" });
      await sleep(1000);
      const changes = edits ? [{ path: `src/${step % 2}.js`, diff }] : undefined;
      const error = step === 4 ? "Exit 1" : undefined;
      yield { type: "tool_execution_end", callId, command, changes, error };
    }
    yield { type: "text_delta", text: "Fixed." };
  };

describe.each(PLATFORMS)("a run of 30 steps on %s", (platform) => {
  it("leaves its settled approval, and the answer with its receipt", async (test) => {
    const agent = working((ms) => world.clock.sleep(ms));
    const world = await hosted(test, platform, agent, { progress });
    const chat = await world.ask();
    expect(read(chat)).toContain("💬 Narration 2.");
    await world.press(chat, "Approve");
    await world.settle(60_000);

    const [approval, answer, ...others] = chat.botMessages();
    expect([approval.text + JSON.stringify(approval.cards), others]).toEqual([
      expect.stringMatching(/approved by/i),
      [],
    ]);
    expect(read({ botMessages: () => [answer] })).toMatch(
      /^Fixed\.\s+✅ Done in [\dms ]+ · 2 files changed \(\+1000 −10\) · 20 commands · 1 failed$/,
    );
    expect(labels({ botMessages: () => [answer] })).toEqual(["Details"]);

    await world.press(chat, "Details");
    for (const words of ["Exit 1", "src/1.js (+500 −5)", "$ make step29", "Narration 30."])
      expect(read(chat)).toContain(words);
    expect(chat.botMessages().at(-1).files).toMatchObject([{ name: "changes.diff" }]);
    expect(world.sim.refused()).toEqual([]);
  });
});
