import { numberedWords, scripted } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { deployment } from "../testing/restarts.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const file = (ref, more) => ({ name: `${ref}.txt`, mediaType: "text/plain", ref, ...more });
const sending = (...refs) => ({ files: refs.map((ref) => file(ref)) });
const inAlbum = (ref, more) => ({ ...sending(ref), album: "1", ...more });
const asked = (requests) =>
  requests.map(({ text, attachments }) => [text, ...attachments.map(({ data }) => atob(data))]);

describe("a file sent to the bot", () => {
  it("starts a run by itself, and is named in the history", async () => {
    const { say, requests } = await startWorld();
    await say("ann", "", sending("a"));
    await say("ann", "Well?");
    expect(asked(requests)).toEqual([["", "a"], ["Well?"]]);
    expect(requests[1].history[0].text).toBe("📎 a.txt");
  });

  it("is not fetched for a stranger, or from talk between people", async () => {
    const { say, bot, requests } = await startWorld();
    const chatter = { chat: "team", addressed: false };
    await say("eve", "Look", sending("a"));
    await say("eve", "Look", inAlbum("b"));
    await say("ann", "Look", { ...sending("c"), ...chatter });
    await say("ann", "Look", inAlbum("d", chatter));
    expect([bot.downloads, requests, bot.read("team")]).toEqual([[], [], []]);
  });

  it("is left out with a notice if it passes a limit, or is of a kind that cannot be taken", async () => {
    const { say, bot, requests } = await startWorld({ main: { maxFileBytes: 4, maxFiles: 4 } });
    const voice = file("voice", { ref: undefined });
    const files = [
      file("fits"),
      file("big", { size: 5 }),
      file("lying", { size: 1 }),
      voice,
      file("e"),
    ];
    await say("ann", "Read", { files });
    expect(asked(requests)).toEqual([["Read", "fits"]]);
    expect(bot.downloads).toEqual(["fits", "lying"]);
    expect(bot.read("ann").flatMap((text) => text.split("\n"))).toEqual([
      "⚠️ big.txt was left out: it is over the size limit of 4 B.",
      "⚠️ lying.txt was left out: it is over the size limit of 4 B.",
      "⚠️ voice.txt was left out: the bot cannot read this kind of content. Send it as text or as a file.",
      "⚠️ Files left out: 1. The limit is 4 in one message.",
      "Echo: Read",
    ]);
  });

  it("is fetched again after a failure, but not for ever", async () => {
    const { say, bot, requests } = await startWorld();
    bot.serve = async (ref) => {
      if (ref === "lost" || bot.downloads.length === 1) throw new Error("The host is down");
      return [Buffer.from(ref)];
    };
    await say("ann", "Read", sending("late", "lost"));
    expect(asked(requests)).toEqual([["Read", "late"]]);
    expect(bot.read("ann").join()).toContain("lost.txt was left out: it could not be fetched");
  });

  it("can be stopped while it is being fetched", async () => {
    const { bot, wait, requests } = await startWorld();
    const begun = new Promise((onBegun) => {
      bot.serve = (_, signal) =>
        new Promise((_done, reject) => {
          signal.addEventListener("abort", () => reject(signal.reason));
          onBegun();
        });
    });
    await bot.write("ann", "Read", sending("a", "b"));
    await begun;
    await bot.write("ann", "/stop");
    await wait();
    expect([bot.read("ann"), bot.downloads, requests]).toEqual([["⏹️ Stopped"], ["a"], []]);
  });

  it.each([
    ["steering", "steerable", "Also"],
    ["a question's answer", "ask", "Red"],
    ["a command", "slow", "/status"],
  ])("is not lost as %s", async (_, first, caption) => {
    const { say, wait, requests } = await startWorld({ main: { whenBusy: "steer" } });
    await say("ann", first);
    await say("ann", caption, sending("a"));
    await say("ann", "Blue");
    await wait(SLOW_MS);
    expect(asked(requests).slice(0, 2)).toEqual([[first], [caption, "a"]]);
  });
});

describe("an album", () => {
  it("is one request, whichever part has the mention, and keeps its place in line", async () => {
    const { bot, say, requests } = await startWorld();
    await bot.write("ann", "", inAlbum("a", { chat: "team", addressed: false }));
    await bot.write("ann", "Compare", inAlbum("b", { chat: "team" }));
    await say("ann", "Next", { chat: "team" });
    expect(asked(requests)).toEqual([["Compare", "a", "b"], ["Next"]]);
  });

  it("survives a crash while it is being gathered", async () => {
    const { bot, start, jobs } = deployment();
    const first = await start();
    await bot.write("ann", "Compare", inAlbum("a"));
    await bot.write("ann", "", inAlbum("b"));
    await first.kill();
    const second = await start();
    expect(asked(second.requests)).toEqual([["Compare", "a", "b"]]);
    expect(await jobs()).toEqual([]);
  });
});

describe("an answer that passes maxAnswerMessages", () => {
  const ANSWER = numberedWords(2500);
  const LIMIT = { maxAnswerMessages: 2 };
  const answering = (...steps) => ({ agent: (clock) => scripted(clock, steps) });
  const filesIn = (bot) => bot.messages.flatMap((message) => message.file ?? []);

  it("stops at 20 messages by default, and its file holds no secret", async () => {
    const answer = `${numberedWords(14_000)} hunter2hunter2`;
    const options = { ...answering(answer), secrets: { password: "hunter2hunter2" } };
    const { bot, say } = await startWorld(undefined, options);
    await say("ann", "Go");
    expect(bot.read("ann").slice(20)).toEqual(["answer.md"]);
    expect(filesIn(bot)[0]).toContain(numberedWords(14_000));
    expect(filesIn(bot)[0]).not.toContain("hunter2");
  });

  it("keeps its Stop button, and what was written by then follows", async () => {
    const { bot, say, press } = await startWorld({ main: LIMIT }, answering(ANSWER, Infinity));
    await say("ann", "Go");
    await press("ann", "Stop");
    expect(bot.read("ann").slice(2)).toEqual(["⏹️ Stopped", "answer.md"]);
    expect(filesIn(bot)[0]).toContain("w2499");
  });

  it("is not cut on a channel that cannot upload", async () => {
    const bot = new MemoryBot();
    const { connect } = bot.channel;
    bot.channel.connect = async () => {
      const connection = await connect();
      return { ...connection, transport: { ...connection.transport, upload: undefined } };
    };
    const { say } = await startWorld({ main: { ...LIMIT, bot } }, answering(ANSWER));
    await say("ann", "Go");
    expect(bot.read("ann").join(" ").split(/\s+/)).toEqual(ANSWER.split(" "));
  });

  it("is uploaded once, though the process dies before and after", async () => {
    const { bot, faults, start } = deployment(LIMIT, answering(ANSWER, 4000, new Error("Broke")));
    const first = await start();
    await first.say("ann", "Go");
    faults.outage = true;
    await first.wait(1100);
    await first.kill();
    faults.outage = false;
    await (await start()).kill();
    await start();
    expect(filesIn(bot)).toEqual([ANSWER]);
    expect(bot.messages).toHaveLength(4);
  });

  it.each(["forbidden", "too-long", "not-done", "unknown"])(
    "goes on in messages if its upload is %s, and a restart leaves it so",
    async (kind) => {
      const { bot, start } = deployment(LIMIT, answering(ANSWER, new Error("Broke")));
      bot.uploadError = { kind };
      const first = await start();
      await first.say("ann", "Go");
      await first.kill();
      bot.uploadError = undefined;
      await start();
      expect(
        bot
          .read("ann")
          .join(" ")
          .match(/\bw\d+\b/g)
          .join(" "),
      ).toBe(ANSWER);
      expect(filesIn(bot)).toEqual([]);
    },
  );
});
