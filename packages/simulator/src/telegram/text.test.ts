import type { MessageEntity } from "grammy/types";
import { describe, expect, it } from "vitest";
import type { ChatMessage } from "../index.ts";
import { stage, verdict } from "../testing/stage.ts";

const html = { parse_mode: "HTML" } as const;
const bold = (offset: number, length: number): MessageEntity => ({ type: "bold", offset, length });
const link = (offset: number, url: string): MessageEntity => ({
  type: "text_link",
  offset,
  length: 1,
  url,
});

/** Each span as `style:covered text`, with its URL or language. */
const looks = ({ text, spans }: ChatMessage) =>
  spans.map(({ style, offset, length, url, language }) =>
    [style, text.slice(offset, offset + length), url ?? language].filter(Boolean).join(":"),
  );

async function send(text: string, other = {}) {
  const { api, chat } = await stage();
  const result = await verdict(api.sendMessage(chat.id, text, other));
  return { result, shown: chat.messages()[0]! };
}

describe("text", () => {
  it.each([
    ["4,096 emoji", "😀".repeat(4096), {}, "ok"],
    ["4,097 letters", "a".repeat(4097), {}, "400 Bad Request: message is too long"],
    ["4,096 letters once parsed", `<b>${"&lt;".repeat(4096)}</b>`, html, "ok"],
    ["32,768 raw bytes", `a${" ".repeat(32_767)}`, {}, "ok"],
    ["32,769 raw bytes", `a${" ".repeat(32_768)}`, {}, "400 Bad Request: text is too long"],
    ["nothing", "", {}, "400 Bad Request: message text is empty"],
    ["only blanks", "<b> \n</b>\u200b", html, "400 Bad Request: text must be non-empty"],
    ["half an emoji", "a\ud83d", {}, "400 Bad Request: text must be encoded in UTF-8"],
    ["Markdown", "a", { parse_mode: "MarkdownV2" }, "400 Bad Request: unsupported parse_mode"],
  ])("judges %s", async (_, text, other, expected) => {
    expect((await send(text, other)).result).toBe(expected);
  });

  it("words a long edit differently", async () => {
    const { api, chat } = await stage();
    const { message_id: id } = await api.sendMessage(chat.id, "a");
    expect(await verdict(api.editMessageText(chat.id, id, "a".repeat(4097)))).toBe(
      "400 Bad Request: MESSAGE_TOO_LONG",
    );
  });

  it("normalises text and moves its formatting along", async () => {
    const { shown } = await send("\n a\r\n\tb\u202ec 😀 \n", { entities: [bold(6, 8)] });
    expect(shown.text).toBe("a\n bc 😀");
    expect(looks(shown)).toEqual(["bold:bc 😀"]);
  });

  it("keeps the indentation of code at the start", async () => {
    expect((await send("<pre>  a\n</pre>", html)).shown.text).toBe("  a");
  });
});

describe("entities", () => {
  it.each([
    [bold(0, 3), "ok"],
    [bold(0, 4), "ends after the end of the text"],
    [bold(4, 1), "begins after the end of the text"],
    [bold(-1, 1), "incorrect offset"],
    [bold(0, 1.5), "must be a valid Number"],
    [bold(0, 2), "ends in a middle of a UTF-16 symbol"],
    [bold(2, 1), "begins in a middle of a UTF-16 symbol"],
    [{ ...bold(0, 1), type: "heading" }, "Unsupported type"],
    [link(0, "https://example.com"), "ok"],
    [link(0, "src/router.ts"), "is invalid"],
    [link(0, "javascript:alert(1)"), "is invalid"],
  ])("judges %j", async (entity, expected) => {
    expect((await send("a😀", { entities: [entity] })).result).toContain(expected);
  });

  it("silently drops formatting past the 100th, which lets a name in code ping", async () => {
    const sendAfter = async (count: number) => {
      const entities = Array.from({ length: count }, (_, index) => bold(index * 2, 1));
      entities.push({ type: "code", offset: 200, length: 8 });
      return (await send(`${"a ".repeat(100)}@someone`, { entities })).shown;
    };
    const [within, past] = [await sendAfter(99), await sendAfter(100)];
    expect([within.spans.length, within.pings]).toEqual([100, []]);
    expect([past.spans.length, past.pings]).toEqual([100, ["@someone"]]);
  });

  it("caps the data that entities carry", async () => {
    const url = (length: number) => "https://example.com/".padEnd(length, "a");
    const sendWith = async (length: number) =>
      (await send("a b", { entities: [link(0, url(4750)), link(2, url(length))] })).result;
    expect(await sendWith(4750)).toBe("ok");
    expect(await sendWith(4751)).toBe("400 Bad Request: ENTITIES_TOO_LONG");
  });

  it("ignores entities beside a parse mode", async () => {
    expect(looks((await send("<i>a</i>b", { ...html, entities: [bold(0, 99)] })).shown)).toEqual([
      "italic:a",
    ]);
  });
});

describe("HTML", () => {
  it.each([
    [
      "<B>a</b><em>b</><ins>c</ins><del>d</del>",
      "abcd",
      ["bold:a", "italic:b", "underline:c", "strike:d"],
    ],
    ["<span class=tg-spoiler>a</span><i></i>", "a", ["spoiler:a"]],
    ["<blockquote expandable>a</blockquote>", "a", ["quote:a"]],
    ['<pre><code class="language-js">a</code></pre>', "a", ["pre:a:js"]],
    ['<pre><code class="language-js">a</code>b</pre>', "ab", ["pre:ab"]],
    ["> &lt;&gt&amp;lt;&quot; &nbsp;&apos;&ltx", '> <>&lt;" &nbsp;&apos;&ltx', []],
    ["&#65;&#x1F600;&#X41;&#0;&#00000065;&#0000065;", "A😀&#X41;&#0;&#00000065;A", []],
    ["<a x=1 href='https://a.example/?b&lt=1'>a</a>", "a", ["link:a:https://a.example/?b<=1"]],
    ['<a href="src/a.ts">a</a>', "a", []],
    ["<a>https://a.example</a>", "https://a.example", ["link:https://a.example:https://a.example"]],
    ["<b>a<code>b</code>c</b>", "abc", ["bold:a", "code:b", "bold:c"]],
    ["<b>a<b>b</b></b><b>c</b>", "abc", ["bold:abc"]],
    [
      "<blockquote>a<blockquote>b</blockquote><pre>c</pre></blockquote>",
      "abc",
      ["quote:abc", "pre:c"],
    ],
    [
      '<a href="https://a.example">a<code>b</code><i>c</i></a>',
      "abc",
      ["link:abc:https://a.example", "italic:c"],
    ],
  ])("shows %s", async (source, text, spans) => {
    const { shown } = await send(source, html);
    expect([shown.text, looks(shown)]).toEqual([text, spans]);
  });

  it.each([
    ["é<br>", 'Unsupported start tag "br" at byte offset 2'],
    ["<code>a < b</code>", 'Unsupported start tag "" at byte offset 8'],
    ["a<b", "Unclosed start tag at byte offset 1"],
    ['<a href="x>a</a>', "Unclosed start tag at byte offset 0"],
    ["<b>a</b", "Unclosed end tag at byte offset 4"],
    ["a</b>", "Unexpected end tag at byte offset 1"],
    ["<b>a</strong>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</strong>"'],
    ["<b>a", 'Can\'t find end tag corresponding to start tag "b"'],
    ["<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'],
    ["<a =x>a</a>", 'Empty attribute name in the tag "a" at byte offset 0'],
    ["<a href=https://a.example>a</a>", "Unexpected end of name token at byte offset 8"],
  ])("refuses %s", async (source, reason) => {
    const { result, shown } = await send(source, html);
    expect([result, shown]).toEqual([
      `400 Bad Request: can't parse entities: ${reason}`,
      undefined,
    ]);
  });
});

describe("what Telegram finds by itself", () => {
  it.each([
    ["ask @someone", ["@someone"], false],
    ["ask &#64;someone", ["@someone"], false],
    ['<a href="tg://user?id=42">you</a>', ["42"], false],
    ["<code>@someone deploy.sh</code>", [], false],
    ["someone@example.com", [], false],
    ["https://example.com/@someone", [], true],
    ["run deploy.sh.", [], true],
    ["open router.ts", [], false],
    ['<a href="https://example.com">here</a>', [], true],
  ])("in %s", async (source, pings, linkPreview) => {
    expect((await send(source, html)).shown).toMatchObject({ pings, linkPreview });
  });

  it("brings the preview back on an edit that does not turn it off again", async () => {
    const { api, chat } = await stage();
    const off = { link_preview_options: { is_disabled: true } };
    const { message_id: id } = await api.sendMessage(chat.id, "https://example.com", off);
    await api.editMessageText(chat.id, id, "https://example.com !");
    expect(chat.history().map(({ linkPreview }) => linkPreview)).toEqual([false, true]);
  });
});
