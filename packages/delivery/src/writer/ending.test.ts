import { describe, expect, it } from "vitest";
import { labels, numberedWords, words, world } from "../testing/world.ts";

const ANSWER = numberedWords(1800);
const CUT = ANSWER.indexOf("w300");
const ENDS_AT_MS = 5000;
const isClosingEdit = (call) => call.method === "edit" && call.text.includes("w400");

/** A short preview, and then an end that needs an edit and two more messages. */
async function overflow(arrange) {
  const { platform, dm, clock, ask } = world({ streamMode: "partial" });
  const endsAt = clock.now() + ENDS_AT_MS;
  const run = ask(dm, [ANSWER.slice(0, CUT), ENDS_AT_MS, ANSWER.slice(CUT)]);
  await clock.advance(ENDS_AT_MS - 1);
  arrange(platform, dm);
  expect(await run.done()).toMatchObject({ delivered: true, unconfirmedSends: 0 });
  expect([words(dm), labels(dm), clock.pending]).toEqual([ANSWER, [], 0]);
  return dm.history.flatMap(({ change, at }) => (at < endsAt ? [] : [[change, at - endsAt]]));
}

describe("an answer that outgrows its message as it ends", () => {
  it("is sent on, a message at a time, while the preview is still being edited", async () => {
    const changes = await overflow((platform) => {
      platform.inject({ when: isClosingEdit }, { type: "delay", ms: 900 });
      platform.inject({ method: "send" }, { type: "delay", ms: 300 });
    });
    expect(changes).toEqual([
      ["send", 300],
      ["send", 300],
      ["edit", 900],
    ]);
  });

  it.each([
    { type: "server-error" },
    { type: "rate-limit", retryAfterMs: 7000 },
    { type: "reset-before" },
    { type: "reset-after" },
    { type: "too-long" },
    { type: "bad-format" },
    { type: "forbidden" },
    { type: "hang" },
  ])("is whole and in order when that edit meets $type", async (fault) => {
    const changes = await overflow((platform) => platform.inject({ when: isClosingEdit }, fault));
    expect(changes.map(([change]) => change)).toContain("send");
  });

  it("is whole and in order when the preview has just been deleted", async () => {
    const changes = await overflow((_, dm) => dm.deleteMessage(dm.messages.at(-1).id));
    expect(changes.filter(([change]) => change === "send")).toHaveLength(3);
  });
});
