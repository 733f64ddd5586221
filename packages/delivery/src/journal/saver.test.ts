import { answerOf } from "@underway/core/state";
import { describe, expect, it } from "vitest";
import {
  memoryJournal,
  numberedWords,
  texts,
  tokens,
  toolCall,
  words,
  world,
} from "../testing/world.ts";

const ANSWER = numberedWords(1200);
const SCRIPT = [toolCall("search", 3000), tokens(ANSWER, 60, 100)];

/** A journal whose saves each take `ms`. `records` has those that are done. */
function slowJournal(clock, ms) {
  const { records, save } = memoryJournal();
  const journal = {
    records,
    busy: 0,
    mostAtOnce: 0,
    async save(record) {
      journal.mostAtOnce = Math.max(journal.mostAtOnce, ++journal.busy);
      await clock.sleep(ms);
      await save(record);
      journal.busy--;
    },
  };
  return journal;
}

describe("a run's record", () => {
  it("knows of each message, and of its words, before a reader does", async () => {
    const { dm, clock, platform, run } = world();
    const journal = slowJournal(clock, 300);
    const writes = [];
    const note = (call) => void writes.push({ call, record: journal.records.at(-1) });
    platform.inject({ method: ["send", "edit"], when: note }, {});
    await run(dm, SCRIPT, { journal });

    const sends = writes.filter(({ call }) => call.method === "send");
    const nonces = dm.history.filter((it) => it.change === "send").map((it) => it.nonce);
    expect(sends.length).toBeGreaterThan(1);
    for (const [index, { record }] of sends.entries()) {
      expect(record.messages.map((it) => it.nonce)).toContain(nonces[index]);
    }
    for (const { call, record } of writes) {
      expect(answerOf(record.state)).toContain(call.text.match(/\bw\d+/g)?.join(" ") ?? "");
    }
  });

  it("learns a message's id as soon as it is sent", async () => {
    const { dm, clock, ask } = world();
    const journal = memoryJournal();
    ask(dm, ["So far", Infinity], { journal });
    while (dm.messages.length === 0) await clock.advance(10);
    expect(journal.records.at(-1).messages).toMatchObject([{ id: dm.messages[0].id }]);
  });

  it("keeps words that no write has shown, at most once a second", async () => {
    const { dm, clock, ask } = world({ streamMode: "off" });
    const journal = memoryJournal();
    ask(dm, [tokens(ANSWER.slice(0, 2000), 4, 20), Infinity], { journal });
    await clock.advance(11_000);
    expect(texts(dm)).toEqual([]);
    expect(answerOf(journal.records.at(-1).state)).toBe(ANSWER.slice(0, 2000).trim());
    expect(journal.records.length).toBeLessThanOrEqual(12);
  });

  it("is saved as the run ends, even while the chat cannot be written to", async () => {
    const { dm, clock, ask, platform } = world();
    platform.inject({ method: "send" }, { type: "rate-limit", retryAfterMs: 60_000 });
    const journal = memoryJournal();
    await clock.until(ask(dm, ["One", 5000, " two", 10, " three"], { journal }).ended);
    await clock.advance();
    const { state, finished } = journal.records.at(-1);
    expect([answerOf(state), state.end.outcome]).toEqual(["One two three", "completed"]);
    expect([finished, texts(dm)]).toEqual([false, []]);
  });

  it("is saved while the run's thread is still being opened", async () => {
    const { clock, platform, restart } = world();
    const live = restart({ ...platform.transport(), openThread: () => clock.sleep(5000) });
    const journal = slowJournal(clock, 700);
    const address = { chat: "group", isGroup: true, thread: "t", newThread: true };
    const agent = async function* () {
      yield { type: "text_delta", text: "Done" };
    };
    const run = live.start(address, agent, { journal });
    await clock.advance(4000);
    expect(journal.records.at(-1)).toMatchObject({ opening: true, state: { end: {} } });
    await clock.until(run.result);
    expect(journal.records.at(-1).opening).toBeUndefined();
    expect(journal.mostAtOnce).toBe(1);
  });
});

describe("a slow journal", () => {
  it("gets one save at a time, and holds up the chat but not the agent", async () => {
    const { dm, clock, ask } = world();
    const journal = slowJournal(clock, 2500);
    const startedAt = clock.now();
    const run = ask(dm, [tokens(ANSWER.slice(0, 400), 4, 100)], { journal });
    await run.done();
    expect([journal.mostAtOnce, words(dm)]).toEqual([1, ANSWER.slice(0, 400).trim()]);
    expect((await run.ended).state.end.at - startedAt).toBe(10_000);
  });

  it("gets one save for all that were asked for while it was busy", async () => {
    const { dm, clock, ask } = world({ streamMode: "off" });
    const journal = slowJournal(clock, 10_000);
    ask(dm, [tokens(ANSWER.slice(0, 360), 4, 100), Infinity], { journal });
    await clock.advance(120_000);
    expect(journal.records).toHaveLength(2);
  });

  it("has the finished record before the result is given, and nothing after", async () => {
    const { dm, clock, run } = world();
    const journal = slowJournal(clock, 2500);
    await run(dm, SCRIPT, { journal });
    const saved = [...journal.records];
    expect(saved.at(-1)).toMatchObject({
      finished: true,
      state: { end: { outcome: "completed" } },
    });
    expect(saved.at(-1).messages.map((it) => it.id)).toEqual(dm.messages.map((it) => it.id));
    await clock.advance(60_000);
    expect(journal.records).toEqual(saved);
  });

  it("gets nothing after the result from a write that was given up", async () => {
    const { dm, clock, ask, live, platform } = world();
    platform.inject({ method: "send" }, { type: "delay", ms: 8000 });
    const journal = memoryJournal();
    const run = ask(dm, ["Done"], { journal });
    await clock.advance(1000);
    await clock.until(live.close(1000));
    await run.done();
    const saves = journal.records.length;
    await clock.advance(60_000);
    expect(journal.records).toHaveLength(saves);
  });
});

describe("a journal that fails", () => {
  it.for([
    ["rejects", () => Promise.reject(new Error("The disk is full"))],
    [
      "throws",
      () => {
        throw new Error("The disk is full");
      },
    ],
  ])("costs the chat nothing when it %s, and is logged once", async ([, save]) => {
    const { dm, run, logs } = world();
    expect(await run(dm, SCRIPT, { journal: { save } })).toMatchObject({ delivered: true });
    expect(words(dm)).toBe(ANSWER);
    expect(logs.filter((it) => it.level === "error").map((it) => it.message)).toEqual([
      "A run could not be saved, so a restart could not finish it",
    ]);
  });

  it("is tried again, so that the last record is whole", async () => {
    const { dm, run } = world();
    const { records, save } = memoryJournal();
    let failures = 3;
    const flaky = (record) => (failures-- > 0 ? Promise.reject(new Error("Busy")) : save(record));
    await run(dm, SCRIPT, { journal: { save: flaky } });
    expect([records.at(-1).finished, answerOf(records.at(-1).state)]).toEqual([true, ANSWER]);
  });
});
