import { describe, expect, it } from "vitest";
import {
  labels,
  memoryJournal,
  MODES,
  numberedWords,
  texts,
  toolCall,
  words,
  world,
} from "../testing/world.ts";

const revoke = (platform) =>
  platform.inject({ times: Infinity }, { type: "bad-token", advice: "Copy the token again" });

describe("a token that is revoked during a run", () => {
  it.each([
    ...MODES.map((streamMode) => [streamMode, { streamMode }, {}]),
    ["drafts", { nativeStreaming: true }, { draftMs: 30_000 }],
    ["streams", { nativeStreaming: true }, { streamMs: 60_000, statusMs: 120_000 }],
  ])("leaves the chat for a restart to finish: %s", async (_, settings, capabilities) => {
    const { dm, ask, clock, platform, restart, logs } = world(settings, { capabilities });
    const journal = memoryJournal();
    const run = ask(dm, ["Looking.", toolCall("grep", 10_000), "Found."], { journal });
    await clock.advance(5000);
    const restore = revoke(platform);
    expect(await clock.until(run.result, 40_000)).toMatchObject({ delivered: false });
    expect([journal.records.at(-1).finished, clock.pending]).toEqual([false, 0]);
    expect(logs.find((it) => it.level === "warn").message).toContain("Copy the token again");

    restore();
    const resumed = restart().resume(journal.records.at(-1), { journal });
    expect(await clock.until(resumed.result)).toMatchObject({
      delivered: true,
      unconfirmedSends: 0,
    });
    expect(texts(dm)).toEqual([expect.stringMatching(/^Looking\.\n[^]*\nFound\.$/)]);
    expect([labels(dm), dm.status, journal.records.at(-1).finished]).toEqual([[], "idle", true]);
  });

  it("leaves the clean-up owed when only that is left", async () => {
    const { dm, run, clock, platform, restart } = world({ streamMode: "progress" });
    const journal = memoryJournal();
    const restore = platform.inject(
      { when: () => texts(dm).includes("Done."), times: Infinity },
      { type: "bad-token" },
    );
    expect(await run(dm, [toolCall("grep", 3000), "Done."], { journal })).toMatchObject({
      delivered: true,
    });
    expect(journal.records.at(-1).finished).toBe(false);
    restore();
    await clock.until(restart().resume(journal.records.at(-1)).result);
    expect(texts(dm)).toEqual(["Done."]);
  });

  it("costs a few calls a minute, however many runs there are, and all go on when it is back", async () => {
    const { ask, clock, platform } = world();
    const chats = Array.from({ length: 50 }, (_, at) => platform.chat({ chat: `${at}` }));
    const restore = revoke(platform);
    const runs = chats.map((chat) => ask(chat, ["Begun.", 400_000, " Ended."]));
    await clock.advance(360_000);
    expect(platform.calls.length).toBeLessThan(40);
    restore();
    await clock.until(Promise.all(runs.map((it) => it.result)));
    expect(chats.filter((chat) => texts(chat)[0] !== "Begun. Ended.")).toEqual([]);
  });
});

it("a token that is refused now and then costs a second each time, and not the file", async () => {
  const { dm, run, clock, platform } = world({ maxAnswerMessages: 1 });
  for (let count = 0; count < 4; count++) {
    await clock.advance(60_000);
    platform.inject({ method: "upload" }, { type: "bad-token" });
    const began = clock.now();
    expect(await run(dm, [numberedWords(1200)])).toMatchObject({ delivered: true });
    expect([words(dm).endsWith("answer.md"), clock.now() - began < 2000]).toEqual([true, true]);
  }
});
