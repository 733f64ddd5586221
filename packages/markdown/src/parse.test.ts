import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createParser, parse, plainText } from "./index.ts";
import { answers, faultsIn, literals, soup, spansIn, wordsIn } from "./testing/samples.ts";

const shown = (source: string) => plainText(parse(source));
const spans = (source: string) => parse(source).flatMap(spansIn);

test.each(answers)("the answer $id shows all that it must", ({ markdown, mustShow }) => {
  expect(mustShow.filter((words) => !shown(markdown).includes(words))).toEqual([]);
  expect(faultsIn(parse(markdown))).toEqual([]);
});

test.each([
  "Map<string, List<T>> and <b>this</b><br>too",
  "__init__, pkg.__version__ and __two_words__",
  "a*b*c, 2*3*4 and x**2 + y**2",
  "one line\nand the next",
  '"quotes" -- (c) ... example.com',
  "$a_{1} * b_{2} *c* \\{x\\}$ and $$\\alpha_i *x* \\\\ y$$",
  "\\( a_1 *b* \\) and \\[ x_{1} \\, y_{2} \\]",
  "$$\na\n- b\n=\n*c*\n$$",
  "\\[\n+ a \\\\\n\\]",
  "[^1]: note",
  "Thus $$\na\n- b\n=\n*c*\n$$.",
  "$$\na *b*\n\n- c\n$$",
  "$$2x *y*\n- c$$",
  "\\begin{align}\na &= b \\\\\n- c\n\\end{align}",
  "Not at the end of C:\\Users\\\nof a line",
  '[unused]: https://example.com "Title"',
  "#",
  "```",
  "[]()",
])("%j stays as typed", (source) => {
  expect(spans(source)).toEqual([{ text: source }]);
});

test.each(literals)("%s stays as typed, twice over and inside emphasis", (text) => {
  expect(shown(`${text} and ${text}, or (${text}).`)).toBe(`${text} and ${text}, or (${text}).`);
  expect(spans(`**see ${text} now**`)).toEqual([{ text: `see ${text} now`, bold: true }]);
});

test.each([
  ["**https://a.test/_b_/**, **C:\\dir\\.git**: x", ["https://a.test/_b_/", "C:\\dir\\.git"]],
  [
    "**https://a.test**的 **src/*.ts** **/help** **.env**",
    ["https://a.test", "src/*.ts", "/help", ".env"],
  ],
  ["**Done.** yes/**no** **a**/**b** **f**(x) **(a)**b", ["Done.", "no", "a", "b", "f", "(a)"]],
  ["if a <b and **c** > d, <b>**e**</b>", ["c", "e"]],
  ["$HOME\\bin is **not** $PATH", ["not"]],
  ["$$\na\n$$ is **it**", ["it"]],
  ["$5 and $10 **bold**", ["bold"]],
  ["**$5** or **$10**", ["$5", "$10"]],
  ["**注意：**请先备份", ["注意："]],
  ["__two words__ un**believ**able", ["two words", "believ"]],
])("in %j the bold words are %j", (source, words) => {
  const bold = spans(source).filter((span) => span.bold);
  expect(bold.map((span) => span.text)).toEqual(words);
});

test("entities are decoded once in prose and never in code", () => {
  expect(shown("&amp;lt; `&amp;` &#12;x")).toBe("&lt; &amp; \nx");
});

describe("links", () => {
  test.each([
    ["[router](src/router.ts)", "router (src/router.ts)"],
    ["[a.ts](a.ts)", "a.ts"],
    ["[x](javascript:void(0))", "x (javascript:void(0))"],
    ["[Ann](tg://user?id=1)", "Ann (tg://user?id=1)"],
    ["[x](https:///path)", "x (https:///path)"],
    ["<help@example.com>", "help@example.com"],
    ["[no target]()", "no target"],
    ["![Sales](data:image/png;base64,AAAA)", "Sales"],
  ])("%s becomes text", (source, text) => {
    expect(spans(source)).toEqual([{ text }]);
  });

  test.each([
    ['[a](https://example.com "Title")', "a (https://example.com) (Title)"],
    ["![chart](https://example.com/c.png)", "chart (https://example.com/c.png)"],
    ["![](https://example.com/c.png)", "https://example.com/c.png"],
    ["[![ci](https://a.test/i)](https://b.test)", "ci (https://a.test/i) (https://b.test)"],
    ["[a]\n\n[a]: https://a.test\n[a]: https://b.test", "a (https://a.test)\n[a]: https://b.test"],
    ["[1][2].\n\n[1]: http://a.b\n[2]: http://c.d", "[1] (http://a.b)[2] (http://c.d)."],
    ["[1][2]\n\n[2]: http://c.d", "[1][2] (http://c.d)"],
    ["[S1][S2]\n\n[S1]: http://a.b\n[S2]: http://c.d", "[S1] (http://a.b)[S2] (http://c.d)"],
    ["[1](http://a.b)[2](http://c.d)", "[1] (http://a.b)[2] (http://c.d)"],
    ["[Python 3][1]\n\n[1]: http://a.b", "Python 3 (http://a.b)"],
    ["[http://a.b/_c_](http://a.b/_c_) http://a.b/c\\_d", "http://a.b/_c_ http://a.b/c_d"],
    ["Fact[^1]\n\n[^1]: Source", "Fact[^1]\n\n[^1]: Source"],
  ])("%j loses nothing", (source, text) => {
    expect(shown(source)).toBe(text);
  });
});

describe("structure", () => {
  test("a list keeps its numbers, depth, tasks and code", () => {
    expect(parse("7. a\n   - [x] b\n8. c\n\n   ```sh x=1\n   ls\n   ```")).toEqual([
      { type: "paragraph", spans: [{ text: "a" }], indent: 1, marker: "7." },
      { type: "paragraph", spans: [{ text: "b" }], indent: 2, marker: "☑", tight: true },
      { type: "paragraph", spans: [{ text: "c" }], indent: 1, marker: "8.", tight: true },
      { type: "code", text: "ls", language: "sh", indent: 1 },
    ]);
  });

  test("repeated numbers count up, and empty items keep their place", () => {
    expect(shown("1. a\n1.\n1. - c")).toBe("1. a\n2.\n3.\n   • c");
  });

  test("a table keeps surplus cells and breaks lines at <br>", () => {
    expect(parse("a|b\n-|-:\n1<br>2|`<br>`\nx\\|y|z|more")).toEqual([
      {
        type: "table",
        header: [[{ text: "a" }], [{ text: "b" }]],
        align: ["left", "right"],
        rows: [
          [[{ text: "1\n2" }], [{ text: "<br>", code: true }]],
          [[{ text: "x|y" }], [{ text: "z|more" }]],
        ],
      },
    ]);
  });
});

const HOSTILE = [
  "[",
  "*",
  ">",
  "`",
  "- ",
  "![",
  "*a ",
  "[a](",
  "\\(",
  "$a ",
  "\\[\n",
  "a|",
  "<",
  "_a_",
  "`a``",
  '<a b="',
  "<a b=c ",
  "C:\\a ",
  "a://(",
  "\\begin{a}",
  "/* ",
];
test.each(HOSTILE)("100 kB of %j keeps the words after it", (unit) => {
  const source = `${unit.repeat(100_000 / unit.length)} \` the end`;
  expect(wordsIn(parse(source))).toContain("the end");
  expect(faultsIn(createParser()(source, false))).toEqual([]);
});

test("any text gives well-formed blocks that keep every word", () => {
  fc.assert(
    fc.property(soup, (source) => {
      const blocks = parse(source);
      expect(faultsIn(blocks)).toEqual([]);
      expect(blocks.length > 0).toBe(source.trim() !== "");
      // What follows an opening fence names the language, and a web link's target is not text.
      fc.pre(!/```|~~~|\]\(/.test(source.replaceAll(/\[[ab]\]\([^)]*\)|```js\n/g, "")));
      expect(wordsIn(blocks).split("word").length).toBe(source.split("word").length);
    }),
    { seed: 1, numRuns: 600 },
  );
});
