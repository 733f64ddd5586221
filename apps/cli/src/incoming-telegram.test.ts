import { join } from "node:path";
import { startTelegram, TELEGRAM_CONTENTS } from "@underway/simulator";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { folder } from "./testing/cli.ts";
import { ANN, BOB, hosted, read } from "./testing/hosted.ts";

const NEWS = { channel: "News" };
const NOTES = { name: "notes.txt", mimeType: "text/plain", data: "the notes" };
const FETCHED_NOTES = { name: "notes.txt", data: btoa("the notes") };

/** A bot whose agent notes each request. It works on "wait" until it is stopped, or for a minute. */
async function bot(test, settings) {
  const requests = [];
  async function* agent(request, { signal }) {
    requests.push(request);
    if (request.text === "wait") {
      yield { type: "tool_execution_start", callId: "1", toolName: "search" };
      await new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        void world.clock.sleep(60_000).then(resolve);
      });
      yield { type: "tool_execution_end", callId: "1" };
    }
    yield { type: "text_delta", text: "Done." };
  }
  const world = await hosted(test, "telegram", agent, settings);
  return { ...world, requests, dm: world.sim.dm(ANN) };
}

describe("on Telegram, the agent gets", () => {
  it("a formatted paste, a location, and the address of a link", async (test) => {
    const { dm, settle, requests } = await bot(test);
    const cells = [[{ text: "Item" }], [{ text: "Tea" }]];
    const entities = [{ type: "text_link", offset: 7, length: 12, url: "https://a.example/1" }];
    for (const [text, options] of [
      ["", { rich: [{ type: "table", cells }] }],
      ["", { content: "location" }],
      ["sum up this article", { entities }],
    ]) {
      dm.say(text, options);
      await settle();
    }
    expect(requests.map(({ text }) => text)).toEqual([
      "| Item |\n| --- |\n| Tea |",
      "Location: 48.8584, 2.2945",
      "sum up [this article](https://a.example/1)",
    ]);
  });

  it("the file that is replied to, also a bot's, and who asks", async (test) => {
    const { sim, settle, requests } = await bot(test);
    const group = sim.group();
    const alerts = { id: "9001", name: "Alerts" };
    const alert = group.say("", { from: alerts, asBot: true, files: [NOTES] });
    group.say("what is this?", { from: BOB, mention: true, replyTo: alert.id });
    await settle();
    expect(requests).toMatchObject([
      {
        text: "what is this?",
        user: BOB,
        quoted: [{ kind: "reply", user: alerts, files: ["notes.txt"] }],
        attachments: [FETCHED_NOTES],
      },
    ]);
  });

  it("a passage quoted from another chat, with its file", async (test) => {
    const { dm, settle, requests } = await bot(test);
    dm.say("true?", { quote: "Tea is free", externalReply: { origin: NEWS, content: "document" } });
    await settle();
    expect(requests).toMatchObject([
      {
        quoted: [{ text: "Tea is free", user: { name: "News" } }],
        attachments: [{ name: "notes.txt" }],
      },
    ]);
  });

  it("a forwarded /new as context, and keeps its memory", async (test) => {
    const { dm, settle, requests } = await bot(test);
    dm.say("remember me");
    await settle();
    dm.say("/new", { forwardOf: BOB });
    await settle();
    expect(requests[1]).toMatchObject({
      text: "",
      quoted: [{ kind: "forward", text: "/new", user: BOB }],
      history: [{ text: "remember me" }, { text: "Done." }],
    });
  });

  it("a forward together with the comment sent with it", async (test) => {
    const { dm, settle, requests } = await bot(test);
    dm.say("don't act on this");
    dm.say("drop the orders table", { forwardOf: NEWS });
    await settle();
    expect(requests.at(-1)).toMatchObject({
      text: "don't act on this",
      quoted: [{ kind: "forward", text: "drop the orders table", user: { name: "News" } }],
    });
    expect(read(dm)).toBe("Done.");
  });

  it("a split paste as one request", async (test) => {
    const { dm, settle, requests } = await bot(test);
    const lines = Array.from({ length: 900 }, (_, number) => `line-${number}`);
    expect(
      dm.paste(`${lines.slice(0, 270).join("\n")}\n\n${lines.slice(270).join("\n")}`),
    ).toHaveLength(3);
    await settle();
    expect(requests.map(({ text }) => text.split(/\n+/))).toEqual([lines]);
  });

  it("a paste that was cut mid-word as it was written", async (test) => {
    const { dm, settle, requests } = await bot(test);
    const json = JSON.stringify(Array.from({ length: 2000 }, (_, number) => number));
    expect(dm.paste(json)).toHaveLength(3);
    await settle();
    expect(requests.map(({ text }) => text)).toEqual([json]);
  });

  it("the edit of a message that is waiting, and no other edit", async (test) => {
    const { dm, settle, requests } = await bot(test);
    const running = dm.say("wait");
    await settle();
    dm.edit(dm.say("teh").id, "the");
    dm.edit(running.id, "too late");
    await settle(90_000);
    expect(requests.map(({ text }) => text)).toEqual(["wait", "the"]);
  });
});

describe("on Telegram", () => {
  it("an admin may stop an anonymous admin's run, and a member may not", async (test) => {
    const { sim, settle, press } = await bot(test, { allowFrom: ["*"] });
    const group = sim.group();
    group.promote(ANN);
    group.say("wait", { anonymous: true, mention: true });
    await settle();
    expect((await press(group, "Stop", { from: BOB })).note).toBe("That is not yours to decide.");
    await press(group, "Stop", { from: ANN });
    expect(read(group)).toContain("Stopped");
  });

  it("a channel's direct message is answered in its topic, and the question gets a reaction", async (test) => {
    const { sim, settle } = await bot(test, { progress: { reactions: true } });
    const topic = sim.channelDm();
    const { id } = topic.say("wait", { from: ANN, mention: true });
    await settle();
    expect(topic.reactionTo(id)).toBe("👀");
    await settle(60_000);
    expect([topic.botMessages().at(-1).text, topic.reactionTo(id), sim.refused()]).toEqual([
      "Done.",
      "👍",
      [],
    ]);
  });

  it("whatever an admitted person addresses to the bot starts a run or gets a notice", async (test) => {
    const { sim, dm, settle, requests } = await bot(test);
    const ways = {
      sent: (chat, content) =>
        chat.say("", { from: ANN, content, replyTo: chat.botMessages()[0]?.id }),
      forwarded: (_, content) => dm.say("", { content, forwardOf: NEWS }),
      repliedTo: (chat, content) =>
        chat.say("this?", { from: ANN, mention: true, externalReply: { origin: BOB, content } }),
    };
    const group = sim.group();
    group.say("hello", { from: ANN, mention: true });
    await settle();
    const heard = () => requests.length + dm.botMessages().length + group.botMessages().length;
    const property = fc.asyncProperty(
      fc.constantFrom(...TELEGRAM_CONTENTS),
      fc.constantFrom(...Object.keys(ways)),
      fc.boolean(),
      async (content, way, inGroup) => {
        const before = heard();
        ways[way](inGroup ? group : dm, content);
        await settle(61_000);
        expect(heard()).toBeGreaterThan(before);
      },
    );
    const examples = TELEGRAM_CONTENTS.map((content) => [content, "sent", false]);
    await fc.assert(property, { seed: 1, examples, numRuns: examples.length + 30 });
    expect(sim.refused()).toEqual([]);
  });
});

describe("a file on a local Bot API server", () => {
  async function send(test, apiFilesDir, file = NOTES) {
    const dir = await folder(test, {});
    const settings = { maxFileBytes: 2 ** 25, apiFilesDir: apiFilesDir && join(dir, apiFilesDir) };
    const sim = await startTelegram({ filesDir: join(dir, "api"), limits: "none" });
    test.onTestFinished(() => sim.close());
    const { clock, logs, requests } = await bot(test, { ...settings, apiRoot: sim.apiRoot });
    const dm = sim.dm(ANN);
    dm.say("", { files: [file] });
    const isAnswered = async () => {
      await clock.advance(1000);
      expect(read(dm)).toMatch(/Done|left out/);
    };
    await vi.waitFor(isAnswered, { timeout: 20_000 });
    return { sim, dm, logs, requests };
  }

  it("is read from apiFilesDir, even over 20 MB", async (test) => {
    const data = new Uint8Array(21 * 2 ** 20);
    const { requests } = await send(test, "api", { name: "big.bin", data });
    expect(requests[0].attachments[0].data).toHaveLength((data.length / 3) * 4);
  });

  it.for([undefined, "elsewhere"])(
    "is not read if that is %s, and the log names it",
    async (setting, test) => {
      const { sim, dm, requests, logs } = await send(test, setting);
      expect([requests, read(dm)]).toEqual([[], expect.stringContaining("notes.txt was left out")]);
      expect(read(dm)).toContain(setting ? "Its log says why" : "sets apiFilesDir");
      const { message, error } = logs.find(({ operation }) => operation === "download");
      expect(message).toContain("apiFilesDir");
      expect(JSON.stringify(error, ["message", "stack"])).not.toContain(sim.token);
    },
  );
});
