import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { grammar } from "./grammar.ts";
import { createParser, parse, plainText } from "./index.ts";
import { answers, chunkSizes, faultsIn, prefixes, soup, wordsIn } from "./testing/samples.ts";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["Totals are **nearly", "Totals are **nearly**"],
  ["**bold*", "**bold**"],
  ["***both ~~gone", "***both ~~gone~~***"],
  ["Run `npm te", "Run `npm te`"],
  ["See [the **docs", "See the **docs**"],
  ["See [the docs](https://exa", "See the docs"],
  ["See ![chart](https://example.com/a_(b)", "See chart"],
  ["items[0", "items[0"],
  ["Match *.ts", "Match *.ts"],
  ["Title\n-", "Title"],
  ["Title\n==", "Title"],
  ["Text\n\n##", "Text"],
  ["- a\n- [x", "- a"],
  ["Text\n\n| a | b |\n| --", "Text"],
  ["|a|b|\n|-|-|\n|1|2|\n|3", "|a|b|\n|-|-|\n|1|2|"],
  ["```js\nlet a\n``", "```js\nlet a\n```"],
  ["```\n| a **b", "```\n| a **b\n```"],
  ["Fish&am", "Fish"],
  ["Hi\uD83D", "Hi"],
  ["**never closed\n\nNext", "**never closed\n\nNext"],
  ["$$\na\n- b", "$$\na\n\\- b"],
])("the unfinished %j shows as %j", (source, healed) => {
  expect(createParser()(source, false)).toEqual(parse(healed));
});

test("no stray marker or half URL shows at any point of a well-formed answer", () => {
  const source = [
    "# A **title**",
    "Some *light*, **heavy** and ~~old~~ words &amp; `code` in [a link](https://example.com/x).",
    "Try https://example.com/x or <https://example.com/x> now.",
    "- [x] one\n- two\n\n  > quoted",
    "| a | b |\n|---|--:|\n| **1** | 2 |",
    "```js\nlet a\n```",
    "The end",
  ].join("\n\n");
  const parser = createParser();
  for (const prefix of prefixes(source)) {
    const words = wordsIn(parser(prefix, false)).replaceAll("https://example.com/x", "");
    expect(words).not.toMatch(/[#*~`[\]()<>|:-]|&\w/);
  }
});

test.each(answers)("every prefix of $id is well-formed, and the end is exact", ({ markdown }) => {
  const parser = createParser();
  const faults = [...prefixes(markdown)].flatMap((prefix) =>
    faultsIn(parser(prefix, false).slice(-2)),
  );
  expect(faults).toEqual([]);
  expect(parser(markdown, false)).toEqual(createParser()(markdown, false));
  expect(parser(markdown, true)).toEqual(parse(markdown));
});

test("neither a preview nor the finished text depends on how it was chunked", () => {
  fc.assert(
    fc.property(soup, chunkSizes, (source, sizes) => {
      const parser = createParser();
      for (const prefix of prefixes(source, sizes)) {
        const blocks = parser(prefix, false);
        expect(faultsIn(blocks)).toEqual([]);
        // A definition that comes after its link is applied only at the end.
        if (prefix.includes("]:")) continue;
        expect(blocks).toEqual(createParser()(prefix, false));
      }
      expect(parser(source, true)).toEqual(parse(source));
    }),
    { seed: 2, numRuns: 400 },
  );
});

test("a late definition changes only the block that uses it", () => {
  const parser = createParser();
  const start = "First.\n\nSee [this][r].\n\nLast.\n\n";
  const before = parser(start, false);
  const after = parser(`${start}[r]: https://example.com`, true);
  expect(after.map((block, index) => block === before[index])).toEqual([true, false, true]);
  expect(plainText(after)).toContain("See this (https://example.com).");
});

test("a replaced text is read anew", () => {
  const parser = createParser();
  const [first] = parser("Same.\n\nOld.\n\nMore", false);
  const blocks = parser("Same.\n\nNew", false);
  expect(plainText(blocks)).toBe("Same.\n\nNew");
  expect(blocks[0]).toBe(first);
});

test.each([
  ["paragraphs", "", "Some **bold** words.\n\n"],
  ["one list", "", "1. An item\n   - and a part\n"],
  ["one code block", "```js\n", "  let a = 1;\n\n"],
  ["one table", "|a|b|\n|-|-|\n", "|one|**two**|\n"],
  ["one quote", "", "> > > > Some **bold** words\n"],
  ["paragraphs and lists in a quote", "", "> > Some words.\n> >\n> > 1. An item\n> >\n"],
  ["quotes past the limit", "", `${"> ".repeat(40)}Some words\n`],
  ["one line of JSON", "[", '{"id":17,"user_name":"Ann","tags":["a","b"]},'],
  ["one paragraph", "", "Some **bold words** and `some code` here. "],
])("an update costs no more after 120,000 characters of %s", (_, head, unit) => {
  const source = head + unit.repeat(120_000 / unit.length);
  const spy = vi.spyOn(grammar.block, "parse");
  const parser = createParser();
  const costs = [...prefixes(source, [601])].map((prefix) => {
    spy.mockClear();
    parser(prefix, false);
    return spy.mock.calls.reduce((sum, [text]) => sum + text.length, 0);
  });
  expect(Math.max(...costs.slice(-20))).toBeLessThan(1.5 * Math.max(...costs.slice(0, 20)));
  expect(parser(source, false)).toEqual(parse(source));
});
