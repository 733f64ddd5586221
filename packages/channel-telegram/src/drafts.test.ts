import { labels, numberedWords, texts, tokens, toolCall, words } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { story, world } from "./testing/world.ts";

const native = { nativeStreaming: true };

describe("with nativeStreaming", () => {
  it("drafts a long answer in a direct chat, and leaves no draft", async () => {
    const { dm, run, sim } = await world(native);
    await run(dm, tokens(numberedWords(900), 40, 100));
    expect(new Set(dm.history().map((it) => it.change))).toEqual(new Set(["draft", "send"]));
    expect([words(dm), dm.draft(), sim.refused()]).toEqual([numberedWords(900), undefined, []]);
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

  it("edits on a server that has no drafts", async () => {
    const { dm, run, sim } = await world(native);
    sim.inject(
      { method: "sendMessageDraft" },
      { type: "refuse", code: 404, description: "Not Found: method not found" },
    );
    await run(dm, ["One", 5000, " two."]);
    expect([story(dm), labels(dm)]).toEqual([["send One", "edit One two."], []]);
  });
});
