import { expect, test } from "vitest";
import { stage } from "../testing/discord.ts";

test.each([
  ["**a** *b* _c_ __d__", "a b c d", ["bold a", "italic b", "italic c", "underline d"]],
  ["~~a~~ ||b||", "a b", ["strike a", "spoiler b"]],
  ["***a***", "a", ["italic a", "bold a"]],
  ["**a *b* c**", "a b c", ["bold a b c", "italic b"]],
  ["**a\nb**", "a\nb", ["bold a\nb"]],
  ["\\*a\\* \\_b\\_ \\\\ C:\\dir", "*a* _b_ \\ C:\\dir", []],
  ["snake_case_name, 2 * 3 * 4, **open", "snake_case_name, 2 * 3 * 4, **open", []],
  ["__init__.py", "init.py", ["underline init"]],
  ["`*a*\\` and `` `b` ``", "*a*\\ and `b`", ["code *a*\\", "code `b`"]],
  ["```ts\n**a**\n```", "**a**", ["pre **a** ts"]],
  ["```\na ``` b\n```", "a  b\n```", ["pre a "]],
  ["```ts\nopen", "```ts\nopen", []],
  ["# a\n### b\n#### c\n#d # e", "a\nb\n#### c\n#d # e", ["heading a", "heading b"]],
  ["-# small *a*", "small a", ["subtext small a", "italic a"]],
  ["\\# a\n\\- b\n\\> c\n\\-# d", "# a\n- b\n> c\n-# d", []],
  ["- a\n  * b\n1. c", "• a\n  • b\n1. c", []],
  ["> # a\n> > b\nc\n>d", "a\n> b\nc\n>d", ["quote a\n> b", "heading a"]],
  [">>> a\nb", "a\nb", ["quote a\nb"]],
  ["[**a**](https://x.test/(b))", "a", ["link a https://x.test/(b)", "bold a"]],
  ["[a](<https://x.test>)", "a", ["link a https://x.test"]],
  ["[a\\_b](https://x.test)", "a\\_b", ["link a\\_b https://x.test"]],
  ["[🎉 a](https://x.test)", "[🎉 a](https://x.test)", []],
  ["[a](ftp://x.test)", "[a](ftp://x.test)", []],
  [
    "(https://x.test/_a_).",
    "(https://x.test/_a_).",
    ["link https://x.test/_a_ https://x.test/_a_"],
  ],
  ["<@1001> <@7> \\<@1001> <:ok:12>", "@User @unknown-user <@1001> :ok:", []],
  ["<t:1799999880:R>", "2 minutes ago", []],
  ["| a | b |\n|---|---|\n😀", "| a | b |\n|---|---|\n😀", []],
])("%j reads as %j", async (content, text, styles) => {
  const { sim, chat, send } = await stage();
  sim.dm();
  await send({ content });
  const [message] = chat.messages();
  expect(message!.text).toBe(text);
  expect(
    message!.spans.map(({ style, offset, length, url, language }) =>
      [style, text.slice(offset, offset + length), url ?? language].filter(Boolean).join(" "),
    ),
  ).toEqual(styles);
});

test.each(["*", "_", "`", "[", "|", "~", "\\", "* ", "*a ", "**_", "> ", "[[a]"])(
  "a full embed of %j is read without failing",
  async (mark) => {
    const { chat, send } = await stage();
    await send({ embeds: [{ description: `${mark.repeat(4096).slice(0, 4095)}z` }] });
    expect(chat.messages()[0]!.cards[0]!.text).toMatch(/z$/);
  },
);

test("an embed is a card, whose author and footer take no markdown", async () => {
  const { chat, send } = await stage();
  const url = "https://x.test";
  const embed = {
    url,
    color: 0x00_ff_0a,
    author: { name: "*by*" },
    title: "# t",
    description: "**d**",
    fields: [{ name: "n", value: "- v" }],
    footer: { text: "*f*" },
  };
  await send({ embeds: [embed, { url, title: "same url" }, { title: "plain" }] });
  expect(chat.messages()[0]!.cards).toEqual([
    {
      color: "#00ff0a",
      text: "*by*\n# t\nd\nn\n• v\n*f*",
      spans: [{ offset: 9, length: 1, style: "bold" }],
    },
    { text: "plain", spans: [] },
  ]);
});

test.each([
  ["https://x.test", 0, true],
  ["[a](https://x.test)", 0, true],
  ["<https://x.test> [a](<https://x.test>) `https://x.test`", 0, false],
  ["https://x.test", 4, false],
])("%j with flags %i has a preview: %s", async (content, flags, linkPreview) => {
  const { chat, send } = await stage();
  await send({ content, flags });
  expect(chat.messages()).toMatchObject([{ linkPreview }]);
});
