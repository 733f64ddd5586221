import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  labels,
  MODES,
  numberedWords,
  shown,
  texts,
  tokens,
  toolCall,
  words,
  world,
  WRITES,
} from "../testing/world.ts";

const LONG = numberedWords(1800);
const STREAMED = tokens(LONG, 60, 100);

describe.each(MODES)("in %s the answer arrives whole and once", (streamMode) => {
  async function expectWhole(arrange, steps = STREAMED) {
    const stage = world({ streamMode });
    const run = stage.ask(stage.dm, steps);
    await arrange(stage, run);
    expect(await run.done()).toMatchObject({ delivered: true, unconfirmedSends: 0 });
    expect([words(stage.dm), labels(stage.dm), stage.clock.pending]).toEqual([LONG, [], 0]);
    return stage;
  }
  const last = (call) => call.text?.endsWith("w1800") && !call.buttons.length;

  it("over three messages, none touched again once the next exists", async () => {
    const { dm, platform } = await expectWhole(() => {});
    const order = dm.history.map((it) => Number(it.id));
    expect([texts(dm).length, order, platform.refused()]).toEqual([
      3,
      order.toSorted((a, b) => a - b),
      [],
    ]);
  });

  it("when the last write meets a 429", async () => {
    await expectWhole(({ platform }) =>
      platform.inject({ when: last }, { type: "rate-limit", retryAfterMs: 7000 }),
    );
  });

  it("when the last edit is applied and then refused as not modified", async () => {
    await expectWhole(({ platform }) =>
      platform.inject({ method: "edit", when: last }, { type: "reset-after" }),
    );
  });

  it("when the second piece fails for a while", async () => {
    await expectWhole(({ platform }) =>
      platform.inject({ method: "send", skip: 1, times: 4 }, { type: "server-error" }),
    );
  });

  it("when the preview and the question are deleted", async () => {
    await expectWhole(async ({ dm, clock }) => {
      await clock.advance(3000);
      for (const { id } of dm.messages) dm.deleteMessage(id);
    });
  });

  it("when the platform's limit is lower than ours", async () => {
    const when = (call) => call.text?.length > 1500;
    await expectWhole(({ platform }) =>
      platform.inject({ when, times: Infinity }, { type: "too-long" }),
    );
  });

  it("as plain text when formatting is refused", async () => {
    const when = (call) => call.bold?.length > 0;
    const steps = [100, tokens(LONG.replaceAll(/w\d*00\b/g, "**$&**"), 60, 100)];
    await expectWhole(
      ({ platform }) => platform.inject({ when, times: Infinity }, { type: "bad-format" }),
      steps,
    );
  });

  it("when edits are forbidden", async () => {
    const refusal = { type: "forbidden" };
    await expectWhole(({ platform }) =>
      platform.inject({ method: "edit", times: Infinity }, refusal),
    );
  });
});

describe("what cannot be delivered", () => {
  it("is named to the caller, while the agent finishes", async () => {
    const { dm, run, platform } = world({ streamMode: "off" });
    platform.inject({ method: "send", skip: 1, times: Infinity }, { type: "forbidden" });
    const result = await run(dm, [LONG]);
    expect(result).toMatchObject({ outcome: "completed", text: LONG, delivered: false });
    expect(`${words(dm)} ${result.undelivered.split(/\s+/).join(" ")}`).toBe(LONG);
  });

  it("is given up after ten minutes of outage, with no timer left", async () => {
    const { dm, run, platform, clock } = world();
    platform.inject({ times: Infinity }, { type: "server-error" });
    const began = clock.now();
    expect(await run(dm, ["Hello."])).toMatchObject({ delivered: false, undelivered: "Hello." });
    expect([clock.now() - began, clock.pending]).toEqual([600_000, 0]);
  });
});

describe("a send whose response is lost", () => {
  it("is repeated once at most for an answer, and the doubt is recorded", async () => {
    const { dm, run, platform } = world({ streamMode: "off" });
    platform.inject({ method: "send", times: Infinity }, { type: "reset-after" });
    expect(await run(dm, ["Hello."])).toMatchObject({ delivered: false, unconfirmedSends: 2 });
    expect(texts(dm)).toEqual(["Hello.", "Hello."]);
  });

  it("still gives an answer when it never arrived", async () => {
    const { dm, run, platform } = world();
    platform.inject({ method: "send", times: 3 }, { type: "reset-before" });
    expect(await run(dm, tokens("One two three.", 4, 2000))).toMatchObject({ delivered: true });
    expect(texts(dm)).toEqual(["One two three."]);
  });
});

describe("flood control", () => {
  async function twoTopicsMeet(retryAfterMs) {
    const stage = world();
    const topics = ["1", "2"].map((thread) =>
      stage.platform.chat({ ...stage.group.address, thread }),
    );
    const answer = `**Bold** ${numberedWords(350)}`;
    const runs = [];
    for (const topic of topics) runs.push(stage.ask(topic, tokens(answer, 9, 1000)));
    await stage.clock.advance(160_000);
    stage.platform.inject({ method: WRITES }, { type: "rate-limit", retryAfterMs });
    return { ...stage, topics, runs };
  }

  it("writes nothing during a wait, serves other chats, and then sends the answers first", async () => {
    const { platform, dm, run, topics, runs } = await twoTopicsMeet(40_000);
    await run(dm, [15_000, "Served."]);
    expect(texts(dm)).toEqual(["Served."]);
    for (const { done } of runs) await done();

    const calls = platform.calls.filter((it) => it.chatId === "group");
    const [limited, ...after] = calls.slice(calls.findIndex((it) => it.injected));
    expect(after[0].at - limited.at).toBeGreaterThanOrEqual(40_000);
    expect(after.slice(0, 2).map((it) => it.text.slice(-4))).toEqual(["w350", "w350"]);
    expect(topics.map((it) => it.messages[0].bold)).toEqual([["Bold"], ["Bold"]]);
    expect(platform.refused()).toEqual([]);
  });

  it("reports a four-hour wait to the caller without sitting it out", async () => {
    const { runs, clock } = await twoTopicsMeet(4 * 3_600_000);
    const began = clock.now();
    for (const { done } of runs)
      expect(await done()).toMatchObject({
        delivered: false,
        undelivered: expect.stringContaining("w350"),
      });
    expect(clock.now() - began).toBeLessThan(30_000);
  });

  it("has 200 passages and calls in a group within a minute of the end, in block", async () => {
    const { platform, run, clock, group } = world({ streamMode: "block" });
    const passage = (at) =>
      `Passage p${at} says what the agent found in the last file, and what it means to try next.`;
    const steps = Array.from({ length: 200 }, (_, at) => [
      passage(at),
      toolCall(`t${at}`, 100, { result: "ok" }),
    ]);
    const began = clock.now();
    await run(group, steps);
    expect(clock.now() - began - 200 * 100).toBeLessThan(60_000);
    expect(shown(group).match(/\b[pt]\d+/g)).toEqual(
      steps.flatMap((_, at) => [`p${at}`, `t${at}`]),
    );
    expect(platform.refused()).toEqual([]);
  });
});

describe("under random faults", () => {
  const fault = fc.oneof(
    fc.record({
      method: fc.constant(WRITES),
      fault: fc.constantFrom(
        { type: "server-error" },
        { type: "rate-limit", retryAfterMs: 3000 },
        { type: "bad-format" },
        { type: "delay", ms: 4000 },
      ),
    }),
    fc.record({
      method: fc.constant(["edit", "remove"]),
      fault: fc.constantFrom({ type: "reset-before" }, { type: "reset-after" }, { type: "hang" }),
    }),
  );
  const scenario = fc.record({
    streamMode: fc.constantFrom(...MODES),
    lengths: fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1, maxLength: 3 }),
    size: fc.integer({ min: 40, max: 400 }),
    faults: fc
      .array(fc.tuple(fault, fc.nat(8)), { maxLength: 6 })
      .filter((all) => all.filter(([it]) => it.fault.type === "bad-format").length < 2),
    deleteAt: fc.nat(8000),
  });

  it("the chat ends with every word once and in order, and nothing else", async () => {
    const property = fc.asyncProperty(
      scenario,
      async ({ streamMode, lengths, size, faults, deleteAt }) => {
        const { dm, platform, ask, clock } = world({ streamMode });
        for (const [{ method, fault }, skip] of faults) platform.inject({ method, skip }, fault);
        const passages = lengths.map((length, at) => numberedWords(length, "abc"[at]));
        const run = ask(
          dm,
          passages.map((text) => [toolCall("grep", 1500), tokens(text, size, 200)]),
        );
        await clock.advance(deleteAt);
        const live = dm.messages.find((it) => it.buttons.length > 0);
        if (live) dm.deleteMessage(live.id);

        expect(await run.done()).toMatchObject({ delivered: true });
        expect(
          shown(dm)
            .match(/\b[abc]\d+/g)
            .join(" "),
        ).toBe(passages.join(" "));
        expect([shown(dm).includes("Searching"), labels(dm)]).toEqual([false, []]);
        expect(platform.refused().filter((it) => it.refused === "rate-limited")).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 20_261_225, numRuns: 40, endOnFailure: true });
  });
});
