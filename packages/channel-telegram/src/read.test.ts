import { TELEGRAM_CONTENTS } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { readMessage, readRepliedTo } from "./read.ts";
import { listening } from "./testing/listening.ts";

const paragraph = (text) => ({ type: "paragraph", text });
const rich = (...blocks) => readMessage({ message_id: 7, rich_message: { blocks } });
const brief = ({ text, files = [] }) =>
  [
    text,
    ...files.map(({ name, ref }) => `${ref ? "file" : "notice"} ${name.replace(/\d+\./, "N.")}`),
  ]
    .filter(Boolean)
    .join(" + ");

const KINDS = {
  photo: "file photo-N.jpg",
  live_photo: "file photo-N.jpg",
  document: "file notes.txt",
  voice: "file voice-N.ogg",
  audio: "file talk.mp3",
  location: "Location: 48.8584, 2.2945",
  venue: "Place: Eiffel Tower, Champ de Mars\nLocation: 48.8584, 2.2945",
  contact: "Contact: Help Desk, +15550100",
  poll: "Poll: Lunch?\n- Soup (votes: 2)\n- Salad (votes: 0)",
  checklist: "Checklist: Release\n- [x] Test\n- [ ] Ship",
  dice: "🎲 4",
  game: "Game: Maze\nFind the way out",
  invoice: "Invoice: Tea\nOne box",
  animation: "notice animation",
  video: "notice video",
  video_note: "notice video note",
  sticker: "notice sticker",
  story: "notice story",
  paid_media: "notice paid media",
  giveaway: "notice giveaway",
  giveaway_winners: "notice giveaway",
  unsupported: "notice message",
};

it("reads each kind of content alike when it is sent, replied to or forwarded", async () => {
  const { sim, hear } = await listening();
  const dm = sim.dm();
  for (const content of TELEGRAM_CONTENTS) {
    const [sent, reply, forward] = await hear(() => {
      dm.say("what is this?", { replyTo: dm.say("", { content }).id });
      dm.say("", { content, forwardOf: { channel: "News" } });
    });
    const expected = KINDS[content];
    expect([sent, reply.replyTo, ...forward.forwarded, forward].map(brief)).toEqual([
      expected,
      expected,
      expected,
      "",
    ]);
  }
});

it.each([
  [
    "see this now",
    [["text_link", 4, 4, { url: "https://a.example/" }]],
    "see [this](https://a.example/) now",
  ],
  [
    "😀 here",
    [
      ["text_link", 3, 4, { url: "u" }],
      ["code", 3, 4],
      ["bold", 0, 7],
    ],
    "😀 [`here`](u)",
  ],
  ["run a`b", [["code", 4, 3]], "run `` a`b ``"],
  ["fix x = 1 please", [["pre", 4, 5, { language: "py" }]], "fix \n```py\nx = 1\n```\n please"],
  [
    "a\nb\nwhy?",
    [
      ["blockquote", 0, 3],
      ["strikethrough", 2, 1],
    ],
    "> a\n> ~~b~~\nwhy?",
  ],
])("writes out the formatting of %j", (text, marks, expected) => {
  const entities = marks.map(([type, offset, length, more]) => ({ type, offset, length, ...more }));
  expect(readMessage({ text, entities }).text).toBe(expected);
  expect(readMessage({ caption: text, caption_entities: entities }).text).toBe(expected);
});

it("keeps the addresses of a preview and of link buttons", () => {
  const buttons = [
    { text: "Graph", url: "https://g.example/" },
    { text: "Mute", callback_data: "m" },
  ];
  const { text } = readMessage({
    text: "Disk full",
    link_preview_options: { url: "https://p.example/" },
    reply_markup: { inline_keyboard: [buttons] },
  });
  expect(text).toBe("Disk full\nhttps://p.example/\n[Graph](https://g.example/)");
});

it("narrows a reply to the task that it answers", () => {
  const checklist = {
    title: "Release",
    tasks: [
      { id: 1, text: "Test" },
      { id: 2, text: "Ship" },
    ],
  };
  expect(
    readRepliedTo({ reply_to_message: { checklist }, reply_to_checklist_task_id: 2 }).text,
  ).toBe("Ship");
});

describe("a rich message", () => {
  it("becomes Markdown", () => {
    const { text } = rich(
      { type: "heading", size: 2, text: "Plan" },
      paragraph(["See ", { type: "bold", text: { type: "url", text: "this", url: "u" } }]),
      {
        type: "list",
        items: [
          { label: "1.", value: 1, blocks: [paragraph("One"), { type: "pre", text: "x" }] },
          { label: "•", has_checkbox: true, is_checked: true, blocks: [paragraph("Two")] },
        ],
      },
      {
        type: "details",
        summary: "More",
        blocks: [{ type: "blockquote", blocks: [paragraph("Q")], credit: "Ann" }],
      },
      { type: "hologram", panes: [{ text: ["new ", { type: "glow", text: "words" }] }] },
    );
    expect(text).toBe(
      "## Plan\n\nSee [this](u)\n\n1. One\n   ```\n   x\n   ```\n- [x] Two\n\nMore\n\n> Q\n> Ann\n\nnew words",
    );
  });

  it("keeps each cell of a table in its column", () => {
    const cells = [
      [
        { text: "A", rowspan: 2 },
        { text: "B", colspan: 2 },
      ],
      [{ text: "x|y" }, { text: "z" }],
    ];
    expect(rich({ type: "table", cells }).text).toBe(
      "| A | B |  |\n| --- | --- | --- |\n|  | x\\|y | z |",
    );
  });

  it("gives up the files inside it", () => {
    const photo = { type: "photo", photo: [{ file_id: "p" }], caption: { text: "Before" } };
    const read = rich(
      { type: "collage", blocks: [photo, { type: "video", video: {} }] },
      { type: "voice_note", voice_note: { file_id: "v" } },
    );
    expect(brief(read)).toBe("Before + file photo-7-N.jpg + notice video + file voice-7-N.ogg");
  });
});
