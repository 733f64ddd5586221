import { describe, expect, it } from "vitest";
import { labels, numberedWords, story, texts, tokens, words, world } from "../../testing/world.ts";

const drafting = (settings) =>
  world({ nativeStreaming: true, ...settings }, { capabilities: { draftMs: 30_000 } });
const changes = (chat) => new Set(chat.history.map((it) => it.change));

describe("drafts", () => {
  it("drafts a long answer, and sends each message once", async () => {
    const { dm, run, platform } = drafting();
    const answer = numberedWords(1800);
    expect(await run(dm, tokens(answer, 20, 100))).toMatchObject({ delivered: true });
    expect([words(dm), changes(dm), dm.draft, platform.refused()]).toEqual([
      answer,
      new Set(["draft", "send"]),
      undefined,
      [],
    ]);
  });

  it("sends a message as soon as it is full, while the next draft must still wait", async () => {
    const limits = (_, operation) => [
      { key: operation, count: 1, perMs: operation === "draft" ? 60_000 : 1000 },
    ];
    const capabilities = { draftMs: 300_000 };
    const { dm, ask, clock } = world({ nativeStreaming: true }, { capabilities, limits });
    const answer = numberedWords(1800);
    const parts = [0, 3000, 3100].map((from, at, all) => answer.slice(from, all[at + 1] ?? 5000));
    const run = ask(dm, [...parts.flatMap((part) => [part, 1000]), 20_000]);
    await clock.advance(2500);
    expect(texts(dm)).toHaveLength(1);
    await run.done();
  });

  it("keeps the draft alive through a long tool call, and redraws it below an approval", async () => {
    const { dm, ask, clock, press } = drafting({
      progress: { heartbeatEnabled: false },
    });
    const run = ask(dm, async function* (_, { confirm }) {
      yield { type: "text_delta", text: "Before." };
      await clock.sleep(45_000);
      await confirm({ toolName: "deploy", risk: "low" });
      yield { type: "text_delta", text: "After." };
      await clock.sleep(5000);
    });
    await clock.advance(44_000);
    expect([dm.draft.text, texts(dm)]).toEqual(["Before.", []]);
    expect(clock.now() - dm.history.at(-1).at).toBeLessThan(30_000);
    await clock.advance(5000);
    await press(dm, "Approve");
    await clock.advance(4000);
    expect(dm.draft.text).toBe("After.");
    await run.done();
    expect(texts(dm)).toEqual(["Before.", expect.stringContaining("approved"), "After."]);
  });

  it("falls back to edits when a draft is refused, and logs it", async () => {
    const { dm, run, platform, logs } = drafting();
    platform.inject({ method: "draft" }, { type: "forbidden" });
    await run(dm, ["One", 5000, " two."]);
    expect([story(dm), labels(dm)]).toEqual([["send One", "edit One two."], []]);
    expect(logs).toContainEqual(expect.objectContaining({ level: "warn", operation: "draft" }));
  });

  it("never takes a draft for delivery", async () => {
    const { dm, run, platform } = drafting();
    platform.inject({ method: "send", times: Infinity }, { type: "forbidden" });
    expect(await run(dm, ["Whole.", 3000])).toMatchObject({
      delivered: false,
      undelivered: "Whole.",
    });
  });
});
