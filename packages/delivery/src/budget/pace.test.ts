import { describe, expect, it } from "vitest";
import { usualLimits } from "../testing/platform.ts";
import { numberedWords, tokens, words, world } from "../testing/world.ts";

const ANSWER = numberedWords(300);
const topics = ({ platform, group }) =>
  ["1", "2", "3"].map((thread) => platform.chat({ ...group.address, thread }));

/** Streams the answer in each chat, and gives how long after the agents' end the chats were whole. */
async function finalLagMs({ ask, clock }, chats, steps) {
  const runs = chats.map((chat) => ask(chat, steps));
  await clock.until(Promise.all(runs.map((it) => it.ended)));
  const endedAt = clock.now();
  await clock.until(Promise.all(runs.map((it) => it.result)));
  expect(chats.filter((chat) => !words(chat).includes(ANSWER))).toEqual([]);
  return clock.now() - endedAt;
}

it("a burst of chats gets its answers at the bot's full rate", async () => {
  const { ask, clock, platform } = world();
  const began = clock.now();
  for (let at = 0; at < 1000; at++) ask(platform.chat({ chat: `${at}` }), [400, "The answer."]);
  await clock.advance(10_000);
  const answers = platform.calls.filter((it) => it.text === "The answer." && it.at > began + 5000);
  expect(answers.length).toBeGreaterThanOrEqual(0.9 * 30 * 5);
  expect(platform.refused()).toEqual([]);
});

it("a short 429 does not hold a finished answer for the rest of a busy minute", async () => {
  const limits = (_, operation) => [{ key: operation, count: 50, perMs: 60_000 }];
  const stage = world({}, { limits });
  const { platform, ask, clock } = stage;
  const chats = Array.from({ length: 31 }, (_, at) => platform.chat({ chat: `${at}` }));
  for (const chat of chats.slice(1)) ask(chat, ["One", 1000, " two"]);
  await clock.advance(15_000);
  platform.inject({ method: "edit" }, { type: "rate-limit", retryAfterMs: 1000 });
  expect(await finalLagMs(stage, [chats[0]], ["One ", 1000, ANSWER])).toBeLessThan(4000);
  expect(platform.refused()).toEqual([]);
});

describe("previews", () => {
  it("leave room for the answers of three runs in a group, and draw no refusal", async () => {
    const stage = world();
    // Three last edits and three closing notices take 3 s at the chat's own rate.
    expect(await finalLagMs(stage, topics(stage), tokens(ANSWER, 10, 700))).toBeLessThan(4000);
    expect(stage.platform.refused()).toEqual([]);
  });

  it("come less often as a run goes on, even with no limit", async () => {
    const { dm, run } = world({}, { limits: () => [] });
    await run(dm, tokens(ANSWER, 4, 200));
    const previews = dm.history.filter((it) => it.buttons.length > 0);
    const gaps = previews.slice(1).map(({ at }, index) => at - previews[index].at);
    expect(Math.min(...gaps)).toBe(300);
    expect(gaps.at(-1)).toBeGreaterThan(1500);
  });

  it("slow down on a platform that is twice as tight as its table", async () => {
    const enforced = (...args) =>
      usualLimits(...args).map((it) => ({ ...it, perMs: it.perMs * 2 }));
    const stage = world({}, { enforced });
    await finalLagMs(stage, [stage.dm], tokens(ANSWER, 4, 200));
    expect(stage.platform.refused().length).toBeGreaterThan(0);
    expect(stage.platform.refused().length).toBeLessThan(4);
  });
});
