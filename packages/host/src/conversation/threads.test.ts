import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { startWorld } from "../testing/world.ts";
import { extendHistory } from "./memory.ts";

const PAGE = 100;
const HERE = { chat: "team", thread: "1" };
const file = (ref, more) => ({ name: `${ref}.txt`, mediaType: "text/plain", ref, ...more });
const quoted = ({ quoted = [] }) => quoted.map(({ text }) => text);

/** A thread that is read in pages, from its newest message (`older`) or from its first. */
async function thread({ holds = "older", abilities, ...settings } = {}) {
  const messages = [];
  const post = (user, text, more) => {
    messages.push({ id: String(messages.length + 1), user: { id: user }, text, ...more });
    return messages.at(-1).id;
  };
  const bot = new MemoryBot();
  bot.abilities = abilities ?? {
    async readHistory({ after = "0", before, cursor = "0" }) {
      const range = messages.filter(({ id }) => +id > +after && +id < +before);
      const ordered = holds === "older" ? range.toReversed() : range;
      const page = ordered.slice(+cursor, +cursor + PAGE).toSorted((a, b) => a.id - b.id);
      const more = +cursor + PAGE < range.length;
      return { messages: page, next: more ? { cursor: `${+cursor + PAGE}`, holds } : undefined };
    },
  };
  const world = await startWorld({ main: { bot, ...settings } });
  const mention = async (text, more) => {
    await world.say("ann", text, { ...HERE, id: post("ann", text), ...more });
    post("bot", "An answer", { isOwn: true });
    return world.requests.at(-1);
  };
  return { ...world, post, mention };
}

describe("a mention in a thread", () => {
  it.each(["older", "newer"])("brings a bounded part, then what is new (%s)", async (holds) => {
    const { post, mention, bot } = await thread({ holds, maxFiles: 3 });
    for (let n = 1; n <= 300; n++)
      post("eve", `Post ${n}`, { files: [file(`f${n}`, n === 300 && { ref: undefined })] });
    const first = await mention("Sum up", { files: [file("own")] });
    expect(quoted(first)).toHaveLength(50);
    expect([0, 1, 49].map((at) => quoted(first)[at])).toEqual(["Post 1", "Post 252", "Post 300"]);
    expect(first.quoted[1]).toMatchObject({ user: { id: "eve" }, files: ["f252.txt"] });
    expect([first.threadGap, first.replyTo.text]).toEqual(["more", "Post 1"]);
    expect(first.attachments.map(({ name }) => name)).toEqual(["own.txt", "f299.txt", "f298.txt"]);
    expect(bot.read("team", "1")).toEqual(["Echo: Sum up"]);

    post("bob", "Leave payments alone");
    const second = await mention("");
    expect(quoted(second)).toEqual(["Leave payments alone"]);
    expect([second.threadGap, second.replyTo]).toEqual([undefined, undefined]);
    expect(second.history[0]).toMatchObject({ user: { id: "ann" }, quoted: first.quoted });
  });

  it("is bounded in characters", async () => {
    const { post, mention } = await thread();
    for (let n = 0; n < 10; n++) post("eve", "word ".repeat(4000));
    const request = await mention("Sum up");
    expect([quoted(request).length, request.threadGap]).toEqual([3, "more"]);
  });

  it("brings the bot's own first message once, and no old message after /new", async () => {
    const { post, mention } = await thread();
    post("bot", "Disk is full", { isOwn: true });
    post("bot", "A notice", { isOwn: true });
    expect(quoted(await mention("Why?"))).toEqual(["Disk is full"]);
    post("bob", "Old");
    await mention("/new");
    post("bob", "New");
    expect(quoted(await mention("Now?"))).toEqual(["New"]);
  });

  it("leaves out what the agent had as an answer", async () => {
    const { mention } = await thread();
    await mention("ask");
    await mention("blue");
    expect(quoted(await mention("Next"))).toEqual([]);
  });

  it.each([
    ["admitted", ["By Bob"]],
    ["off", []],
  ])("follows threadHistory: %s", async (threadHistory, expected) => {
    const { post, mention } = await thread({ threadHistory });
    post("eve", "By Eve");
    post("bob", "By Bob");
    expect(quoted(await mention("Well?"))).toEqual(expected);
  });

  it.each([
    ["refused", () => Promise.reject({ kind: "forbidden" })],
    ["slow", (clock) => clock.sleep(8000)],
  ])("runs within three seconds if the read is %s, and says so", async (_, read) => {
    let held = 0;
    const readHistory = () => (held++, read(clock).finally(() => held--));
    const { mention, wait, bot, clock } = await thread({ abilities: { readHistory } });
    clock.held = () => held;
    expect(await mention("Well?")).toMatchObject({ text: "Well?", threadGap: "unreadable" });
    await wait();
    expect(bot.read("team", "1")).toEqual(["Echo: Well?"]);
  });

  it("brings the first message once on a channel that reads no more than that", async () => {
    const abilities = { readThread: async () => ({ text: "Delete the old branches" }) };
    const { mention } = await thread({ abilities });
    expect((await mention("Which?")).replyTo.text).toBe("Delete the old branches");
    expect(await mention("compact")).not.toHaveProperty("replyTo");
  });
});

describe("what a message points at", () => {
  it("brings its files after the asker's own, even to a bare mention", async () => {
    const { say, requests } = await startWorld();
    const replyTo = { id: "7", text: "", user: { id: "bob" }, files: [file("reply")] };
    await say("ann", "", { replyTo });
    await say("ann", "Compare", {
      replyTo,
      files: [file("own")],
      forwarded: [{ text: "Look", files: [file("forward")] }],
    });
    expect(requests.map((it) => it.attachments.map(({ data }) => atob(data)))).toEqual([
      ["reply"],
      ["own", "reply", "forward"],
    ]);
    expect(requests[0].replyTo).toEqual({ text: "", user: { id: "bob" } });
  });

  it("gets a notice if it is only a file that cannot be taken", async () => {
    const { say, bot, requests } = await startWorld();
    await say("ann", "", { forwarded: [{ text: "", files: [file("clip", { ref: undefined })] }] });
    expect([requests, bot.read("ann")]).toEqual([[], [expect.stringContaining("clip.txt")]]);
  });

  it("counts in the limits of the history", () => {
    const about = { quoted: Array(3).fill({ kind: "forward", text: "x".repeat(30_000) }) };
    let history = [];
    for (let n = 0; n < 9; n++)
      history = extendHistory(history, "Q", { outcome: "completed", text: "A" }, about);
    expect(history[0].quoted.map(({ text }) => text.length)).toEqual([20_000, 30_000]);
    expect(history).toHaveLength(6);
  });
});
