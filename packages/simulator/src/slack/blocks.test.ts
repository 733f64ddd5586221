import { expect, test } from "vitest";
import type { Card } from "../index.ts";
import { stageSlack } from "../testing/slack.ts";

const x = (length: number) => "x".repeat(length);
const many = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
const plain = (text: string) => ({ type: "plain_text", text });
const mrkdwn = (text: string, verbatim = true) => ({ type: "mrkdwn", text, verbatim });
const section = (text: object, more = {}) => ({ type: "section", text, ...more });
const markdown = (text: string) => ({ type: "markdown", text });
const button = (more = {}) => ({ type: "button", text: plain("Go"), ...more });
const actions = (...elements: object[]) => ({ type: "actions", elements });
const run = (text: string, style?: object) => ({ type: "text", text, style });
const paragraph = (...elements: object[]) => ({ type: "rich_text_section", elements });
const rich = (...elements: object[]) => ({ type: "rich_text", elements });
const task = (id: number, status = "complete") => ({
  type: "task_card",
  task_id: `${id}`,
  title: "Read",
  status,
});
const table = (rows: number, columns: number, text = "c") => ({
  type: "table",
  rows: many(rows, () => many(columns, () => ({ type: "raw_text", text }))),
});
const divider = () => ({ type: "divider" });
const looks = ({ text, spans }: Card) =>
  spans.map(({ style, offset, length }) => `${style}:${text.slice(offset, offset + length)}`);

test.each<[string, number, (size: number) => object[], string?]>([
  ["blocks", 50, (n) => many(n, divider)],
  ["section text", 3000, (n) => [section(plain("😀".repeat(n)))]],
  ["fields", 10, (n) => [{ type: "section", fields: many(n, () => plain("f")) }]],
  ["field text", 2000, (n) => [{ type: "section", fields: [plain(x(n))] }]],
  ["header text", 150, (n) => [{ type: "header", text: plain(x(n)) }]],
  ["context elements", 10, (n) => [{ type: "context", elements: many(n, () => plain("c")) }]],
  ["buttons", 25, (n) => [actions(...many(n, () => button()))]],
  ["a label", 75, (n) => [actions(button({ text: plain(x(n)) }))]],
  ["a value", 2000, (n) => [actions(button({ value: x(n) }))]],
  ["an action id", 255, (n) => [actions(button({ action_id: x(n) }))]],
  ["a block id", 255, (n) => [{ type: "divider", block_id: x(n) }]],
  ["children", 10, (n) => [{ type: "container", child_blocks: many(n, divider) }]],
  ["rows", 100, (n) => [table(n, 1)]],
  ["columns", 20, (n) => [table(1, n)]],
  ["table text", 10_000, (n) => [table(1, 1, x(n))]],
  ["tables", 1, (n) => many(n, () => table(1, 1))],
  [
    "tasks",
    50,
    (n) => [{ type: "plan", title: "Plan", tasks: many(n, (id) => task(id, "pending")) }],
  ],
  ["all Markdown", 12_000, (n) => [markdown(x(6000)), markdown(x(n - 6000))], "msg_too_long"],
  [
    "all text",
    13_200,
    (n) => [markdown(x(12_000)), section(plain(x(n - 12_000)))],
    "msg_blocks_too_long",
  ],
])("the limit on %s is %i", async (_, limit, blocks, error = "invalid_blocks") => {
  const { attempt } = await stageSlack();
  expect(await attempt("chat.postMessage", { blocks: blocks(limit) })).toBe("ok");
  expect(await attempt("chat.postMessage", { blocks: blocks(limit + 1) })).toBe(error);
});

test("malformed blocks are refused, with a pointer to the fault", async () => {
  const { attempt, call } = await stageSlack();
  for (const blocks of [
    [{ type: "unheard_of" }],
    [table(1, 1, "")],
    [{ ...table(1, 1), column_settings: [null] }],
    [{ ...table(1, 1), column_settings: [{ align: "justify" }] }],
    [{ type: "section" }],
    [{ type: "divider", colour: "red" }],
    [{ type: "header", text: mrkdwn("h") }],
    [rich(paragraph(run("")))],
    [actions(button({ style: "secondary" }))],
    [actions(button({ action_id: "a" }), button({ action_id: "a" }))],
    many(2, () => ({ type: "divider", block_id: "a" })),
    [task(1, "pending")],
    [{ type: "container", child_blocks: [markdown("m")] }],
  ]) {
    expect([blocks, await attempt("chat.postMessage", { blocks })]).toEqual([
      blocks,
      "invalid_blocks",
    ]);
  }
  await expect(call("chat.postMessage", { blocks: [section(plain(""))] })).rejects.toMatchObject({
    data: { response_metadata: { messages: [expect.stringContaining("/0/text/text")] } },
  });
});

test("a message needs content of one kind, and long text is cut without a word", async () => {
  const { attempt, show } = await stageSlack();
  const post = (args: object) => attempt("chat.postMessage", args);
  expect(await post({ text: " " })).toBe("no_text");
  expect(await post({ blocks: "[" })).toBe("invalid_blocks_format");
  expect(await post({ text: "a", markdown_text: "b" })).toBe("markdown_text_conflict");
  expect(await post({ markdown_text: x(12_001) })).toBe("msg_too_long");
  expect((await show({ text: x(40_001) })).text).toHaveLength(40_000);
});

test("rich text cannot give way to other blocks, and text alone removes the blocks", async () => {
  const { thread, attempt, show } = await stageSlack();
  const { id: ts } = await show({ blocks: [rich(paragraph(run("a")))] });
  expect(await attempt("chat.update", { ts, blocks: [section(plain("b"))] })).toBe(
    "block_mismatch",
  );
  expect(await attempt("chat.update", { ts, blocks: [markdown("b"), actions(button())] })).toBe(
    "ok",
  );
  expect(await attempt("chat.update", { ts, text: "c" })).toBe("ok");
  expect(thread.messages()).toMatchObject([{ text: "c", buttons: [], edits: 2 }]);
});

test("mrkdwn is read as Slack reads it", async () => {
  const { show } = await stageSlack();
  const shown = await show({
    text: "*a _b_* ~c~ `*d* &lt;` snake_case_name 2*3*4 <https://example.com/_x_|e> &amp;lt;\n# f\n&gt; g\n&gt; h\n```\n*i*\n```",
  });
  expect(shown.text).toBe("a b c *d* < snake_case_name 2*3*4 e &lt;\n# f\ng\nh\n*i*");
  expect(looks(shown)).toEqual([
    "bold:a b",
    "italic:b",
    "strike:c",
    "code:*d* <",
    "link:e",
    "quote:g\nh",
    "pre:*i*",
  ]);
});

test("Markdown is read as Markdown, with entities left alone in code", async () => {
  const { show } = await stageSlack();
  const shown = await show({
    markdown_text:
      "# T\n\n*a* **b** \\*c &lt; `&lt;` <i> <@1001> ![d](https://example.com)\n\n3. e\n   - f\n4. g\n\n|h|i|\n|-|-|\n|j|k|\n\n```ts\nl\n```",
  });
  expect(shown.text).toBe("T\n\na b *c < &lt; <i> @User d\n\n3. e\n  • f\n4. g\n\nh\ti\nj\tk\n\nl");
  expect(looks(shown)).toEqual(["heading:T", "italic:a", "bold:b", "code:&lt;", "link:d", "pre:l"]);
  expect(shown.spans.at(-1)?.language).toBe("ts");
});

test("rich text is literal, and status blocks are cards", async () => {
  const { show } = await stageSlack();
  const list = {
    type: "rich_text_list",
    style: "ordered",
    offset: 1,
    elements: [paragraph(run("b"))],
  };
  const shown = await show({
    text: "only in notifications",
    blocks: [
      section(mrkdwn("*Working*"), { block_id: "card-1" }),
      { type: "context", elements: [plain("3 s"), mrkdwn("_2 tools_")] },
      { type: "plan", title: "Plan", tasks: [{ ...task(1), output: rich(paragraph(run("ok"))) }] },
      rich(paragraph(run("*a* &lt;", { bold: true })), list),
      table(1, 2),
    ],
  });
  expect(shown.text).toBe("*a* &lt;\n2. b\n\nc\tc");
  expect(looks(shown)).toEqual(["bold:*a* &lt;"]);
  expect(shown.cards.map(({ text }) => text)).toEqual([
    "Working",
    "3 s 2 tools",
    "Plan",
    "Read\nok",
  ]);
  expect(shown.cards.flatMap(looks)).toEqual(["bold:Working", "italic:2 tools"]);
});

test("mentions ping from every surface that parses them", async () => {
  const { show } = await stageSlack();
  const cases: [object, string[]][] = [
    [{ text: "<@U1> <!subteam^S1> ```<!channel>```" }, ["U1", "@S1", "@channel"]],
    [{ text: "&lt;!channel&gt; @here <\u200b!here>" }, []],
    [{ text: "@here", link_names: true }, ["@here"]],
    [{ text: "<!here>", blocks: [divider()] }, ["@here"]],
    [{ blocks: [section(mrkdwn("@here", false))] }, ["@here"]],
    [{ blocks: [section(mrkdwn("@here")), section(plain("<!here>"))] }, []],
    [{ blocks: [{ type: "context", elements: [mrkdwn("<!here>")] }] }, ["@here"]],
    [{ markdown_text: "`<!everyone>` <@U1>" }, ["@everyone", "U1"]],
    [{ blocks: [rich(paragraph(run("<!here>"), { type: "user", user_id: "U1" }))] }, ["U1"]],
  ];
  for (const [args, pings] of cases)
    expect([args, (await show(args)).pings]).toEqual([args, pings]);
});

test("a link has a preview unless both unfurl settings are off", async () => {
  const { show } = await stageSlack();
  const preview = async (args: object) =>
    (await show({ text: "https://example.com", ...args })).linkPreview;
  expect(await preview({ unfurl_links: false })).toBe(true);
  expect(await preview({ unfurl_links: false, unfurl_media: false })).toBe(false);
  expect(await preview({ text: "`https://example.com`" })).toBe(false);
});
