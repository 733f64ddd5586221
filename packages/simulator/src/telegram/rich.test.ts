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
