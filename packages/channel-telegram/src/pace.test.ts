import { labels, numberedWords, scripted, tokens, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { shown, world, WRITES } from "./testing/world.ts";

const CALL_MS = 40;
const FIRST_TOKEN_MS = 400;
const LINE_WORDS = 5;
const TWICE_AS_TIGHT = {
  chat: [{ calls: 1, perMs: 2000, burst: 2 }],
  group: [{ calls: 10, perMs: 60_000 }],
  bot: [{ calls: 15, perMs: 1000, burst: 15 }],
};

const dms = (count) => (sim) =>
  Array.from({ length: count }, (_, at) => sim.dm({ id: String(2000 + at), name: "User" }));
const topics = (count) => (sim) => {
  const forum = sim.group({ forum: true });
  return Array.from({ length: count }, () => forum.thread());
};

/** So many characters of numbered words. With its space each has eight, and so spans two tokens. */
const prose = (chars) =>
  numberedWords(Math.floor(chars / 8)).replace(/\d+/g, (number) => number.padStart(6, "0"));
const markdown = (chars) =>
  prose(chars * 0.85).replace(
    /((?:\S+ ){40})(\S+) ((?:\S+ ){30})(\S+) (\S+) /g,
    "$1**$2**\n\n```js\n$3\n```\n\n| a | b |\n| - | - |\n| $4 | $5 |\n\n",
  );

// Where many words go by, tokens are larger and fewer, at the same speed.
const SHORT = { chats: dms(1), answer: prose(600) };
const LONG = { chats: dms(1), answer: markdown(12_000), everyMs: 5 };
const OVERLAP = { chats: dms(2), answer: prose(2000), gapMs: 2000 };
const GROUP = { chats: topics(3), answer: prose(3000) };
const CROWD = { chats: dms(100), answer: prose(2000), size: 100, everyMs: 500 };
const THREE_MINUTES = { chats: topics(3), size: 40 };
const TEN_MINUTES = { answer: prose(3000), size: 5, everyMs: 1000 };

const p95 = (values) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1];

/** Streams one answer in all the chats, checks that each has it once, and scores what was seen. */
async function stream(load, limits, options = {}) {
  const { answer, size = 4, everyMs = 20, gapMs = 0, toolEvery = Infinity } = load;
  const { sim, live, clock } = await world(options, { limits });
  sim.inject({ times: Infinity }, { type: "delay", ms: CALL_MS });
  const chats = load.chats(sim);
  const began = clock.now();
  const all = tokens(answer, size, everyMs);
  const steps = all.map(([text, pause], at) => {
    if (at === all.length - 1) return text;
    return [text, at % toolEvery > 0 || !text.endsWith(" ") ? pause : toolCall("grep", pause)];
  });
  const runs = chats.map(async ({ id, threadId }, at) => {
    await clock.sleep(at * gapMs);
    await live.start({ chat: id, thread: threadId }, scripted(clock, FIRST_TOKEN_MS, steps));
  });
  await clock.until(Promise.all(runs));

  const words = [...answer.matchAll(/w\d+/g)];
  const emittedAt = words.map(
    (it) => FIRST_TOKEN_MS + Math.floor((it.index + it[0].length - 1) / size) * everyMs,
  );
  const delays = chats.map((chat, index) => {
    expect(shown(chat).match(/w\d+/g)).toEqual(words.map(([word]) => word));
    const shownAt = [];
    for (const { text, at } of chat.history()) {
      const newest = Math.max(...(text.match(/(?<=w)\d{6}/g) ?? []));
      while (shownAt.length < newest) shownAt.push(at - began - index * gapMs);
    }
    return shownAt.map((at, word) => at - emittedAt[word]);
  });
  const latestShowing = (word) => emittedAt[word] + Math.max(...delays.map((it) => it[word]));
  /** A word's wait counts from its emission or from the showing of the word before, whichever is later. */
  const longestFreeze = (waits) =>
    Math.max(
      ...waits.map((wait, word) =>
        Math.min(
          wait,
          word ? wait + emittedAt[word] - waits[word - 1] - emittedAt[word - 1] : wait,
        ),
      ),
    );
  return {
    firstWordMs: latestShowing(0),
    firstLineMs: latestShowing(LINE_WORDS - 1),
    freezeMs: Math.max(...delays.map(longestFreeze)),
    stalenessMs: p95(delays.flat()),
    finalLagMs: p95(delays.map((it) => it.at(-1))),
    refusals: sim.refused().length,
  };
}

/** The figures that are over their bounds. No refusal is allowed unless the bounds say so. */
const misses = (score, bounds) =>
  Object.entries(score).filter(([name, value]) => value > { refusals: 0, ...bounds }[name]);

// The harsh limits refuse whatever the published ones do, so a run with no refusal passes under both.
describe("the pace within the limits", () => {
  const limits = "harsh";

  describe.each([
    ["edits", false, 1000],
    ["drafts", true, 400],
  ])("by %s", (_, nativeStreaming, stalenessMs) => {
    it.each([
      ["a short answer is there at once, and fresh", SHORT, { firstLineMs: 700, stalenessMs }],
      [
        "a long answer is fresh, and whole as soon as it ends",
        LONG,
        { stalenessMs: 1500, finalLagMs: CALL_MS },
      ],
      ["a second person does not wait for the first", OVERLAP, { firstLineMs: 700 }],
      ["a hundred people are served at once", CROWD, { finalLagMs: 2600 }],
    ])("%s", async (__, load, bounds) => {
      expect(misses(await stream(load, limits, { nativeStreaming }), bounds)).toEqual([]);
    });
  });

  it("a long answer in one rich message is as fresh as the chat's rate allows", async () => {
    const score = await stream(LONG, limits, { richMessages: true });
    expect(misses(score, { stalenessMs: 1200, finalLagMs: CALL_MS })).toEqual([]);
  });

  it("a slow model's first word does not wait for its line", async () => {
    const score = await stream({ ...SHORT, answer: prose(96), size: 12, everyMs: 750 }, limits);
    expect(misses(score, { firstWordMs: 750 })).toEqual([]);
  });

  it.each([
    ["one message", { answer: prose(3600), everyMs: 2000 }],
    ["one message, and begin apart", { answer: prose(3600), everyMs: 2000, gapMs: 7000 }],
    ["three messages", { answer: prose(9000), everyMs: 800 }],
    ["ten messages", { answer: prose(36_000), size: 200, everyMs: 1000 }],
  ])("three runs of three minutes in a group never freeze, if each fills %s", async (_, load) => {
    const score = await stream({ ...THREE_MINUTES, ...load }, limits);
    expect(misses(score, { freezeMs: 25_000 })).toEqual([]);
  });

  it("three topics of one group begin and end without waiting, and stay fresh", async () => {
    expect(
      misses(await stream(GROUP, limits), {
        firstLineMs: 700,
        stalenessMs: 5000,
        finalLagMs: CALL_MS,
      }),
    ).toEqual([]);
  });
});

describe("a ten-minute run in a group still has room for its end", () => {
  it.each([
    ["alone", { chats: topics(1) }],
    ["in three topics", { chats: topics(3) }],
    ["in three topics, with tool calls", { chats: topics(3), toolEvery: 2, gapMs: 300 }],
  ])("%s", async (_, load) => {
    expect(misses(await stream({ ...TEN_MINUTES, ...load }, "harsh"), { finalLagMs: 999 })).toEqual(
      [],
    );
  });
});

describe("the pace adapts to a tighter server", () => {
  const minutes = { ...GROUP, size: 20, everyMs: 800 };
  const arrivals = { ...CROWD, chats: dms(20), gapMs: 200 };
  const noBurst = { chat: [{ calls: 1, perMs: 1000, burst: 1 }] };
  const windows = { bot: [{ calls: 15, perMs: 1000 }] };

  it.each([
    ["a crowd", CROWD, TWICE_AS_TIGHT, { refusals: 4, finalLagMs: 6500 }],
    ["a crowd, counted by windows", CROWD, windows, { refusals: 8, finalLagMs: 9000 }],
    ["a group", GROUP, TWICE_AS_TIGHT, { refusals: 2, finalLagMs: 4500 }],
    ["a group, for minutes", minutes, TWICE_AS_TIGHT, { refusals: 3, finalLagMs: 4500 }],
    ["one chat after another", arrivals, noBurst, { refusals: 3, finalLagMs: 2100 }],
  ])("%s", async (_, load, limits, bounds) => {
    const score = await stream(load, limits);
    expect(score.refusals).toBeGreaterThan(0);
    expect(misses(score, bounds)).toEqual([]);
  });
});

it("no word is lost when a tenth of the writes fail", async () => {
  const { sim, live, clock } = await world();
  const faults = [
    { type: "server-error" },
    { type: "rate-limit", retryAfterMs: 3000 },
    { type: "reset-before" },
    { type: "reset-after" },
  ];
  for (const [at, fault] of faults.entries()) {
    const when = (call) => sim.calls.indexOf(call) % 40 === at * 10 + 5;
    sim.inject({ method: WRITES, when, times: Infinity }, fault);
  }
  const chats = dms(20)(sim);
  const { answer, size, everyMs } = CROWD;
  const agent = scripted(clock, FIRST_TOKEN_MS, tokens(answer, size, everyMs));
  await clock.until(Promise.all(chats.map(({ id }) => live.start({ chat: id }, agent))), 42_000);

  expect(new Set(sim.calls.flatMap((it) => it.injected ?? [])).size).toBe(faults.length);
  expect(chats.filter((chat) => !shown(chat).includes(answer))).toEqual([]);
});

it("three answers at once in one group draw no 429", async () => {
  const { sim, ask } = await world();
  const group = sim.group();
  const runs = [];
  for (const name of "abc")
    runs.push(
      await ask(group, [toolCall("grep", 2000), tokens(numberedWords(1000, name), 20, 200)]),
    );
  for (const { done } of runs) await done();
  for (const name of "abc")
    expect(
      shown(group)
        .match(new RegExp(`\\b${name}\\d+`, "g"))
        .join(" "),
    ).toBe(numberedWords(1000, name));
  expect([sim.refused(), labels(group)]).toEqual([[], []]);
});
