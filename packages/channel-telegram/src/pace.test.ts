import { numberedWords, scripted, tokens, words } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { world } from "./testing/world.ts";

const TWICE_AS_TIGHT = {
  chat: [{ calls: 1, perMs: 2000, burst: 2 }],
  group: [{ calls: 10, perMs: 60_000 }],
  bot: [{ calls: 15, perMs: 1000, burst: 15 }],
};

const crowd = (sim) =>
  Array.from({ length: 100 }, (_, at) => sim.dm({ id: String(2000 + at), name: "User" }));
const topics = (count) => (sim) => {
  const forum = sim.group({ forum: true });
  return Array.from({ length: count }, () => forum.thread());
};

/** Streams one answer in all the chats at once, and checks that each has it whole. */
async function stream(chatsOf, seconds, limits) {
  const { sim, live, clock } = await world({}, { limits });
  const chats = chatsOf(sim);
  const answer = numberedWords(seconds * 10);
  const steps = tokens(answer, 25, 500);
  const lastTokenAt = clock.now() + (steps.length - 1) * 500;
  await clock.until(
    Promise.all(
      chats.map(({ id, threadId }) =>
        live.start({ chat: id, thread: threadId }, scripted(clock, steps)),
      ),
    ),
  );

  expect(chats.filter((chat) => words(chat).replace(/ ✅.*/, "") !== answer)).toEqual([]);
  const wholeAt = chats.map(
    (chat) => chat.history().find((it) => it.text.includes(`w${seconds * 10}`)).at,
  );
  return { lagMs: Math.max(...wholeAt) - lastTokenAt, refusals: sim.refused().length };
}

describe("the pace", () => {
  it.each(["published", "harsh"])(
    "serves a hundred people at once with no 429 (%s)",
    async (limits) => {
      const { lagMs, refusals } = await stream(crowd, 10, limits);
      expect(refusals).toBe(0);
      expect(lagMs).toBeLessThan(3800);
    },
  );

  it("still has room for the end of a ten-minute run in a group", async () => {
    const { lagMs, refusals } = await stream(topics(1), 600, "harsh");
    expect(refusals).toBe(0);
    expect(lagMs).toBeLessThan(1000);
  });

  it.each([
    ["a crowd", crowd, 10, 20],
    ["a group", topics(3), 120, 5],
  ])("adapts to a server that is twice as tight: %s", async (_, chats, seconds, most) => {
    const { refusals } = await stream(chats, seconds, TWICE_AS_TIGHT);
    expect(refusals).toBeGreaterThan(0);
    expect(refusals).toBeLessThanOrEqual(most);
  });
});
