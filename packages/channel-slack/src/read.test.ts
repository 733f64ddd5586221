import { describe, expect, it } from "vitest";
import { messageSchema, read } from "./read.ts";
import { account, ANN, BOB } from "./testing/world.ts";

const reading = (fields) => read(messageSchema.parse({ ts: "1.0", user: "U1", ...fields }), "UBOT");
const plain = (text) => ({ type: "plain_text", text });
const mrkdwn = (text) => ({ type: "mrkdwn", text });
const section = (...elements) => ({ type: "rich_text_section", elements });
const words = (text) => ({ type: "text", text });
const rich = (...elements) => ({ type: "rich_text", elements });
const raw = (text) => ({ type: "raw_text", text });

describe("a bot's block", () => {
  it.each([
    [
      { type: "section", text: mrkdwn("a &lt; <https://x.example|b>"), fields: [plain("<c>")] },
      "a < b (https://x.example)\n<c>",
    ],
    [{ type: "alert", level: "error", text: plain("Disk full") }, "error\nDisk full"],
    [
      {
        type: "container",
        title: plain("Box"),
        child_blocks: [{ type: "header", text: plain("In") }],
      },
      "Box\nIn",
    ],
    [
      { type: "layout", rows: [{ items: [{ block: { type: "card", body: mrkdwn("Card") } }] }] },
      "Card",
    ],
    [
      {
        type: "actions",
        elements: [{ type: "button", text: plain("Logs"), url: "https://x.example" }],
      },
      "Logs (https://x.example)",
    ],
    [
      { type: "image", alt_text: "Load", image_url: "https://x.example/a.png" },
      "Load (https://x.example/a.png)",
    ],
    [{ type: "markdown", text: "a <b> & c" }, "a <b> & c"],
    [
      {
        type: "table",
        rows: [
          [raw("a|b"), rich(section(words("c\nd")))],
          [{ type: "raw_number", value: 0 }, raw("")],
        ],
      },
      "| a\\|b | c d |\n| --- | --- |\n| 0 |  |",
    ],
    [
      {
        type: "data_visualization",
        title: "Use",
        chart: { type: "pie", segments: [{ label: "Disk", value: 9 }] },
      },
      "Use\n| Series | Label | Value |\n| --- | --- | --- |\n|  | Disk | 9 |",
    ],
    [
      rich(
        section(words("Ask "), { type: "user", user_id: "U2" }, words(":\n")),
        { type: "rich_text_list", style: "ordered", elements: [section(words("one"))] },
        { type: "rich_text_quote", elements: [words("said")] },
        { type: "rich_text_preformatted", elements: [words("a < b")] },
      ),
      "Ask @U2:\n1. one\n> said\n```\na < b\n```",
    ],
    [{ type: "next_year", title: plain("New"), elements: [words("kind")] }, "New\nkind"],
    [{ type: "table", title: "Misshapen" }, "Misshapen"],
    [{ type: "divider" }, "Notification"],
  ])("is read: %j", (block, text) => {
    expect(reading({ bot_id: "B1", text: "Notification", blocks: [block] }).text).toBe(text);
  });

  it("gets a notice if it is all there is and has no words", () => {
    expect(reading({ blocks: [{ type: "call" }] }).files).toEqual([
      { name: "call", mediaType: "application/octet-stream" },
    ]);
  });
});

it("keeps the words of a share within a share out of the text", () => {
  const inner = { is_share: true, author_name: "Cy", text: "drop it" };
  const outer = {
    is_share: true,
    author_id: "U2",
    message_blocks: [{ message: { attachments: [inner] } }],
    text: "fyi",
  };
  expect(reading({ text: "<@UBOT> why?", attachments: [null, outer] })).toMatchObject({
    text: "why?",
    forwarded: [
      { text: "fyi", user: { id: "U2" } },
      { text: "drop it", user: { id: "", name: "Cy" } },
    ],
  });
});

it("takes the name that an event carries", () => {
  const user_profile = { display_name: "", real_name: "Ann Lee" };
  expect(reading({ user_profile }).user).toEqual({ id: "U1", name: "Ann Lee" });
});

it("hears an edit once, and never a link preview", async () => {
  const { sim, heard, listen } = await account();
  await listen();
  const group = sim.group();
  const { id } = group.say("See https://x.example", { from: ANN });
  group.unfurl(id, "Before");
  group.edit(id, "Read https://x.example", { mention: true });
  group.unfurl(id, "After");
  await sim.idle();
  expect(heard.map((it) => [it.id, it.text, it.edited, it.addressed])).toEqual([
    [id, "See https://x.example", undefined, false],
    [id, "Read https://x.example", true, true],
  ]);
});

it("keeps a message behind an earlier one whose file is being described", async () => {
  const { sim, heard, listen } = await account();
  await listen();
  const content = { kind: "connect", file: { name: "a.txt", data: "A" } };
  sim.dm(ANN).say("Read", { content });
  sim.dm(ANN).say("stop");
  await sim.idle();
  expect(heard).toMatchObject([{ files: [{ name: "a.txt", size: 1 }] }, { text: "stop" }]);
});

it("reads a range of a thread, without Slack's notes", async () => {
  const { sim, connect } = await account();
  const { transport } = await connect();
  const group = sim.group();
  const root = group.say("Root", { from: ANN });
  const thread = group.thread(root.id);
  const address = { chat: group.id, thread: root.id };
  const one = thread.say("One", { from: BOB });
  thread.say("joined", { subtype: "channel_join" });
  await transport.send({ text: "Mine", blocks: [] }, { address });
  const before = thread.say("Now", { from: ANN }).id;
  const page = async (range) => (await transport.readHistory(range, { address })).messages;
  expect((await page({ before })).map((it) => it.text)).toEqual(["Root", "One", "Mine"]);
  expect(await page({ before, after: one.id })).toMatchObject([{ text: "Mine", isOwn: true }]);
});

it("takes a repeated reaction as done", async () => {
  const { sim, connect } = await account();
  const { reactions } = (await connect()).transport;
  const dm = sim.dm(ANN);
  const { id } = dm.say("Hi");
  const call = { address: { chat: dm.id } };
  await reactions.add(id, "done", call);
  await reactions.add(id, "done", call);
  await reactions.remove(id, "seen", call);
  expect(dm.reactions(id)).toEqual(["white_check_mark"]);
});
