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

const WITH_NONCES = { capabilities: { idempotentSend: true } };

describe("where a nonce makes a repeated send safe", () => {
  it("a send in doubt is repeated as it was, and then brought up to date", async () => {
    const { dm, run, platform } = world({}, WITH_NONCES);
    platform.inject({ method: "send", times: 3 }, { type: "reset-after" });
    expect(await run(dm, tokens("One two three.", 4, 100))).toMatchObject({
      delivered: true,
      unconfirmedSends: 0,
    });
    expect(texts(dm)).toEqual(["One two three."]);
  });

  it("a status in doubt is found and removed", async () => {
    const { dm, run, platform } = world({ streamMode: "progress" }, WITH_NONCES);
    const when = (call) => call.text !== "Done." && dm.messages.length < 2;
    platform.inject({ method: "send", when, times: Infinity }, { type: "reset-after" });
    await run(dm, [toolCall("bash", 3000), "Done."]);
    expect([dm.history[0].text, texts(dm)]).toEqual(["⚙️ Executing…", ["Done."]]);
  });

  it("a send in doubt that is then refused for its format goes as plain text", async () => {
    const { dm, run, platform } = world({ streamMode: "off" }, WITH_NONCES);
    platform.inject({ method: "send" }, { type: "reset-before" });
    platform.inject(
      { when: (call) => call.bold?.length > 0, times: Infinity },
      { type: "bad-format" },
    );
    await run(dm, ["**Bold**"]);
    expect(dm.messages).toMatchObject([{ text: "Bold", bold: [] }]);
  });
});

it("stops previewing after two sends in doubt, and still sends the answer", async () => {
  const { dm, run, platform } = world();
  platform.inject(
    { method: "send", when: (call) => call.buttons.length > 0, times: Infinity },
    { type: "reset-before" },
  );
  expect(await run(dm, tokens("One two three.", 4, 5000))).toMatchObject({ unconfirmedSends: 2 });
  expect(texts(dm)).toEqual(["One two three."]);
});

it("repeats an edit in doubt, even when the text has gone back to what was confirmed", async () => {
  const { dm, ask, clock, platform } = world();
  const replace = (text) => ({ type: "text_replace", text });
  platform.inject({ method: "edit" }, { type: "reset-after" });
  ask(dm, ["One.", 1000, replace("Two."), 120, replace("One."), Infinity]);
  await clock.advance(3000);
  expect(dm.history.map((it) => it.text)).toEqual(["One.", "Two.", "One."]);
});

describe("the next process", () => {
  /** The record as it stood when the first send reached the platform, whose answer never comes. */
  async function crashDuringSend(options) {
    const stage = world({}, options);
    const transport = stage.platform.transport();
    const journal = memoryJournal();
    let record;
    const send = (...args) => {
      record = journal.records.at(-1);
      return transport.send(...args).then(() => new Promise(() => {}));
    };
    const slowJournal = { save: (it) => stage.clock.sleep(50).then(() => journal.save(it)) };
    const live = stage.restart({ ...transport, send });
    live.start(
      stage.dm.address,
      async function* () {
        yield { type: "text_delta", text: "So far." };
        await new Promise(() => {});
      },
      { journal: slowJournal },
    );
    await stage.clock.advance(2000);
    return { ...stage, result: await stage.clock.until(stage.restart().resume(record).result) };
  }

  it("finds a message that was being sent, by its nonce", async () => {
    const { dm, result } = await crashDuringSend(WITH_NONCES);
    expect([texts(dm), result.unconfirmedSends]).toEqual([["So far.\n\n⚠️ Interrupted"], 0]);
  });

  it("counts that send as in doubt where there are no nonces", async () => {
    const { dm, result } = await crashDuringSend();
    expect([texts(dm).at(-1), result.unconfirmedSends]).toEqual(["So far.\n\n⚠️ Interrupted", 1]);
  });

  it("writes only what an outage left owed, the clean-up included", async () => {
    const { dm, run, platform, restart, clock } = world({ streamMode: "progress" });
    const journal = memoryJournal();
    const answer = numberedWords(1200);
    const isDown = () => dm.messages.length > 1;
    const heal = platform.inject({ when: isDown, times: Infinity }, { type: "server-error" });
    await run(dm, [toolCall("bash", 2000), answer], { journal });
    expect(journal.records.at(-1).finished).toBe(false);

    heal();
    const before = platform.calls.length;
    await clock.until(restart().resume(journal.records.at(-1), { journal }).result);
    expect(platform.calls.slice(before).map((it) => it.method)).toEqual(["send", "remove"]);
    expect([words(dm), journal.records.at(-1).finished]).toEqual([answer, true]);
  });
});
