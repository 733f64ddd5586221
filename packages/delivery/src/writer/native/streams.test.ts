import { describe, expect, it } from "vitest";
import {
  labels,
  memoryJournal,
  numberedWords,
  texts,
  tokens,
  toolCall,
  words,
  world,
} from "../../testing/world.ts";

const ANSWER = numberedWords(40);
const STEPS = tokens(ANSWER, 20, 1500);
const streaming = (streamMs = 60_000) =>
  world({ nativeStreaming: true }, { capabilities: { streamMs } });
/** The kinds of change in order, with repeats left out. */
const phases = (chat) =>
  chat.history.map((it) => it.change).filter((it, at, all) => it !== all[at - 1]);
const isOpen = (chat) => chat.messages.some((it) => it.streaming);

describe("a stream", () => {
  it("grows, is stopped, and is edited into its final form", async () => {
    const { dm, run, platform } = streaming();
    await run(dm, STEPS);
    expect(phases(dm)).toEqual(["startStream", "appendStream", "stopStream", "edit"]);
    expect(dm.history.filter((it) => !ANSWER.startsWith(it.text))).toEqual([]);
    expect([texts(dm), platform.refused()]).toEqual([[ANSWER], []]);
  });

  it("is given its whole text, and a Stop button that works", async () => {
    const { dm, ask, press, clock, platform } = streaming();
    const run = ask(dm, [STEPS, Infinity]);
    await clock.advance(20_000);
    expect([isOpen(dm), labels(dm)]).toEqual([true, ["Stop"]]);
    await press(dm, "Stop");
    expect(await run.done()).toMatchObject({ outcome: "stopped" });
    const calls = platform.calls.filter(({ method }) => method.endsWith("Stream"));
    const soFar = (at) =>
      calls
        .slice(0, at + 1)
        .map(({ text }) => text)
        .join("");
    const growing = calls.slice(0, -1);
    expect(growing.map(({ wholeText }) => wholeText)).toEqual(growing.map((_, at) => soFar(at)));
    expect(calls.at(-1).wholeText).toBe(ANSWER);
    expect(calls.map(({ buttons }) => buttons.some(({ label }) => label === "Stop"))).toEqual([
      ...growing.map(() => true),
      false,
    ]);
  });

  it("makes no call while it has nothing to add, and is stopped before it expires", async () => {
    const { dm, ask, clock } = streaming(40_000);
    const run = ask(dm, ["One", 50_000, " two."]);
    await clock.advance(39_000);
    expect(dm.history.map((it) => it.change)).toEqual(["startStream"]);
    await clock.advance(2000);
    expect(isOpen(dm)).toBe(false);
    await run.done();
    expect(texts(dm)).toEqual(["One two."]);
  });

  it("shows calls as cards, and leaves none running", async () => {
    const { dm, ask, clock } = streaming();
    const run = ask(dm, ["Looking.", 1000, toolCall("grep", Infinity)]);
    await clock.advance(5000);
    run.stop();
    await run.done();
    const { tasks } = dm.history.find((it) => it.change === "stopStream");
    expect([tasks[0].status, tasks.at(-1).status === "running"]).toEqual(["running", false]);
  });

  it.each(
    ["startStream", "appendStream", "stopStream"].flatMap((method) =>
      ["server-error", "reset-before", "rate-limit"].map((type) => [method, type]),
    ),
  )("loses and doubles nothing when %s meets %s", async (method, type) => {
    const { dm, run, platform } = streaming();
    platform.inject({ method }, { type, retryAfterMs: 2000 });
    expect(await run(dm, STEPS)).toMatchObject({ delivered: true });
    expect([words(dm), isOpen(dm), labels(dm), platform.refused()]).toEqual([
      ANSWER,
      false,
      [],
      [],
    ]);
  });

  it("gets nothing more after an append whose outcome is unknown", async () => {
    const { dm, run, platform } = streaming();
    platform.inject({ method: "appendStream" }, { type: "reset-after" });
    await run(dm, STEPS);
    expect(dm.history.filter((it) => !ANSWER.startsWith(it.text))).toEqual([]);
    expect(texts(dm)).toEqual([ANSWER]);
  });

  it("is asked for once where it is refused, and a start in doubt is counted", async () => {
    const { dm, group, run, platform } = streaming();
    platform.inject({ method: "startStream" }, { type: "forbidden" });
    expect(await run(dm, STEPS)).toMatchObject({ unconfirmedSends: 0 });
    expect(phases(dm)).toEqual(["send", "edit"]);
    platform.inject({ method: "startStream" }, { type: "reset-before" });
    expect(await run(group, STEPS)).toMatchObject({ unconfirmedSends: 1 });
  });

  it("that ended although every stop seems to fail is still edited", async () => {
    const { dm, run, platform } = streaming();
    platform.inject({ method: "stopStream", times: Infinity }, { type: "reset-after" });
    expect(await run(dm, STEPS)).toMatchObject({ delivered: true });
    expect(texts(dm)).toEqual([ANSWER]);
  });

  it("that an earlier process left open is stopped by the next", async () => {
    const { dm, ask, clock, restart, platform } = streaming();
    const journal = memoryJournal();
    ask(dm, ["So far.", Infinity], { journal });
    await clock.advance(3000);
    await clock.until(restart().resume(journal.records.at(-1)).result);
    expect([texts(dm), isOpen(dm), platform.refused()]).toEqual([
      ["So far.\n\n⚠️ Interrupted"],
      false,
      [],
    ]);
  });
});
