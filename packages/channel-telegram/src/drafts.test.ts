import { labels, numberedWords, texts, tokens, toolCall, words } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { story, world } from "./testing/world.ts";

const native = { nativeStreaming: true };
const changes = (chat) => new Set(chat.history().map((it) => it.change));

describe("with nativeStreaming", () => {
  it("drafts a long answer, and sends each message once", async () => {
    const { dm, run, sim } = await world(native);
    const answer = numberedWords(1800);
    expect(await run(dm, tokens(answer, 20, 100))).toMatchObject({ delivered: true });
    expect([words(dm), changes(dm), dm.draft(), sim.refused()]).toEqual([
      answer,
      new Set(["draft", "send"]),
      undefined,
      [],
    ]);
  });

  it("keeps the draft alive through a long tool call, and redraws it below an approval", async () => {
    const { dm, ask, clock, press } = await world({
      ...native,
      progress: { heartbeatEnabled: false },
    });
    const run = await ask(dm, async function* (_, { confirm }) {
      yield { type: "text_delta", text: "Before." };
      await clock.sleep(45_000);
      await confirm({ toolName: "deploy", risk: "low" });
      yield { type: "text_delta", text: "After." };
      await clock.sleep(5000);
    });
    await clock.advance(44_000);
    expect([dm.draft().text, texts(dm)]).toEqual(["Before.", []]);
    await clock.advance(5000);
    await press(dm, "Approve");
    await clock.advance(4000);
    expect(dm.draft().text).toBe("After.");
    await run.done();
    expect(texts(dm)).toEqual(["Before.", expect.stringContaining("Approved"), "After."]);
  });

  it("stops at the native Stop, and keeps the text as a message", async () => {
    const { dm, ask, clock, sim } = await world(native);
    const run = await ask(dm, ["So far.", toolCall("bash", Infinity)]);
    await clock.advance(2000);
    dm.pressNativeStop();
    await sim.idle();
    expect(await run.done()).toMatchObject({ outcome: "stopped" });
    expect(texts(dm)).toEqual(["So far.\n\n⏹️ Stopped"]);
  });

  it("edits in a group, where there are no drafts", async () => {
    const { run, sim } = await world(native);
    const group = sim.group();
    await run(group, ["One", 5000, " two."]);
    expect([story(group), sim.refused()]).toEqual([["send One", "edit One two."], []]);
  });

  it("falls back to edits when a draft is refused, and logs it", async () => {
    const { dm, run, sim, logs } = await world(native);
    sim.inject(
      { method: "sendMessageDraft" },
      { type: "refuse", code: 404, description: "Not Found: method not found" },
    );
    await run(dm, ["One", 5000, " two."]);
    expect([story(dm), labels(dm)]).toEqual([["send One", "edit One two."], []]);
    expect(logs).toContainEqual(expect.objectContaining({ level: "warn", operation: "draft" }));
  });

  it("never takes a draft for delivery", async () => {
    const { dm, run, sim } = await world(native);
    sim.inject({ method: "sendMessage", times: Infinity }, { type: "forbidden" });
    expect(await run(dm, ["Whole.", 3000])).toMatchObject({
      delivered: false,
      undelivered: "Whole.",
    });
  });
});
