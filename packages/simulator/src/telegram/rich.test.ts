import { describe, expect, it } from "vitest";
import { stage, verdict } from "../testing/stage.ts";

describe("rich messages", () => {
  it("shows a draft, a message and its edits as rendered Markdown", async () => {
    const { api, chat } = await stage();
    const chat_id = Number(chat.id);
    await api.raw.sendRichMessageDraft({ chat_id, draft_id: 1, rich_message: { markdown: "# a" } });
    expect(chat.draft()?.text).toBe("a");

    const sent = await api.raw.sendRichMessage({ chat_id, rich_message: { markdown: "a\n**b**" } });
    expect(sent).not.toHaveProperty("text");
    expect(chat.draft()).toBeUndefined();
    expect(chat.botMessages()).toMatchObject([
      { text: "a b", spans: [{ style: "bold", offset: 2, length: 1 }] },
    ]);

    await api.editMessageText(chat_id, sent.message_id, { markdown: "a | b\n-|-\nc | d" });
    expect(chat.botMessages()).toMatchObject([{ text: "a\tb\t\nc\td" }]);
    expect(await api.editMessageText(chat_id, sent.message_id, "e")).toMatchObject({ text: "e" });
  });

  it.each([
    ["the longest text", "a".repeat(32_768), "ok"],
    ["a longer one", "a".repeat(32_769), "400 Bad Request: RICH_MESSAGE_TEXT_TOO_LONG"],
    ["the most blocks", "- a\n".repeat(500), "ok"],
    ["one more", "- a\n".repeat(501), "400 Bad Request: RICH_MESSAGE_BLOCKS_TOO_MANY"],
  ])("judges %s", async (_, markdown, expected) => {
    const { api, chat } = await stage();
    const call = api.raw.sendRichMessage({ chat_id: chat.id, rich_message: { markdown } });
    expect(await verdict(call)).toBe(expected);
  });
});

const paragraph = (text) => ({ type: "paragraph", text });
const many = (length, item) => Array.from({ length }, () => item);
const cell = (text) => ({ text, align: "right", valign: "top" });
const table = (rows, columns) => ({ type: "table", cells: many(rows, many(columns, cell("c"))) });
const bold = (levels) => (levels > 0 ? { type: "bold", text: bold(levels - 1) } : "a");

async function staged() {
  const { api, chat } = await stage();
  const send = (blocks, more = {}) =>
    api.raw.sendRichMessage({ chat_id: chat.id, rich_message: { blocks, ...more } });
  return { api, chat, send };
}

describe("a rich message made of blocks", () => {
  it.each([
    ["TEXT_TOO_LONG", 32_768, (n) => [paragraph("😀".repeat(n))]],
    ["BLOCKS_TOO_MANY", 499, (n) => [table(n, 1)]],
    [
      "BLOCKS_TOO_MANY",
      249,
      (n) => [{ type: "list", items: many(n, { blocks: [paragraph("a")] }) }],
    ],
    ["TABLE_COLS_TOO_MANY", 20, (n) => [table(1, n)]],
    ["DEPTH_INVALID", 15, (n) => [paragraph(bold(n))]],
  ])("meets %s above %i", async (error, limit, blocks) => {
    const { send } = await staged();
    expect(await verdict(send(blocks(limit)))).toBe("ok");
    expect(await verdict(send(blocks(limit + 1)))).toBe(`400 Bad Request: RICH_MESSAGE_${error}`);
  });

  it("is refused if malformed", async () => {
    const { send, chat } = await staged();
    for (const call of [
      () => send([]),
      () => send([paragraph(" ")]),
      () => send([paragraph("a")], { markdown: "a" }),
      () => send([{ ...paragraph("a"), size: 1 }]),
      () => send([{ type: "heading", text: "a", size: 7 }]),
      () => send([{ type: "table", cells: [[{ text: "a" }]] }]),
      () => send([paragraph({ type: "url", text: "a", url: "http://localhost" })]),
    ])
      expect(await verdict(call())).toMatch(/^400/);
    expect(chat.history()).toEqual([]);
  });

  it("pings by a name in its text unless told not to, and always by a link", async () => {
    const { send, chat } = await staged();
    const skip = { skip_entity_detection: true };
    await send([paragraph("@ann")]);
    await send([paragraph("@ann")], skip);
    await send([paragraph({ type: "url", text: "you", url: "tg://user?id=7" })], skip);
    expect(chat.botMessages().map(({ pings }) => pings)).toEqual([["@ann"], [], ["7"]]);
  });

  it("shows where its table's cells are, until an edit makes it ordinary", async () => {
    const { api, send, chat } = await staged();
    const { message_id } = await send([paragraph("a"), table(1, 2)]);
    const cells = [3, 5].map((offset) => ({ offset, length: 1, align: "right" }));
    expect(chat.botMessages()).toMatchObject([
      { text: "a\n\nc\tc", tables: [{ offset: 3, length: 3, rows: [cells] }] },
    ]);
    expect(await api.editMessageText(chat.id, message_id, "b")).toMatchObject({ text: "b" });
    expect(chat.botMessages()[0]).not.toHaveProperty("tables");
  });
});
