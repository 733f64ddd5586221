import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { type Block, createParser, createSplitter, parse, plainText } from "./index.ts";
import { answers, chunkSizes, faultsIn, prefixes, soup, wordsIn } from "./testing/samples.ts";

const within = (limit: number) => (blocks: readonly Block[]) => plainText(blocks).length <= limit;
const split = (source: string, limit: number) => createSplitter(within(limit))(parse(source));
const texts = (source: string, limit: number) => split(source, limit).map(plainText);

/** The characters of the content, without the table headers that a split repeats. */
function content(blocks: readonly Block[]) {
  const bodies = blocks.map((block) => (block.type === "table" ? { ...block, header: [] } : block));
  return wordsIn(bodies).replace(/\s/g, "");
}

test.each([
  ["blocks", "One two three four.\n\nFive. Six seven", ["One two three four.", "Five. Six seven"]],
  ["lines", "One two three four\nFive. Six seven", ["One two three four", "Five. Six seven"]],
  ["sentences", "One two three four. Five six seven", ["One two three four. ", "Five six seven"]],
  ["words", "One two three four five sixteen", ["One two three four five ", "sixteen"]],
  ["graphemes", `${"a".repeat(25)}👩‍👩‍👧`, ["a".repeat(25), "👩‍👩‍👧"]],
  [
    "a heading and the text above",
    "One two three\n\n# Title\n\nFourteen",
    ["One two three", "Title\n\nFourteen"],
  ],
  [
    "words, without repeating a marker",
    "- One two three four five six",
    ["• One two three four five ", "   six"],
  ],
])("a cut falls between %s", (_, source, pieces) => {
  expect(texts(source, 28)).toEqual(pieces);
});

test("nothing gives no pieces", () => {
  expect(split("", 10)).toEqual([]);
});

test("code stays code, and a line that fits is not broken", () => {
  expect(split("```py\nif a:\n    return b + c + d\n```", 22)).toEqual([
    [{ type: "code", language: "py", text: "if a:" }],
    [{ type: "code", language: "py", text: "    return b + c + d" }],
  ]);
});

test("a table repeats its header, and a row too big for a message is spelled out", () => {
  expect(texts(`k|v\n-|-\na|1\nb|2\nc|${"word ".repeat(6)}\nd|4`, 20)).toEqual([
    "k | v\n--+--\na | 1",
    "k | v\n--+--\nb | 2",
    "k: c\nv: word word ",
    "word word word word",
    "k | v\n--+--\nd | 4",
  ]);
});

test("a link whose URL cannot fit becomes text", () => {
  const url = `https://example.com/${"x".repeat(100)}`;
  const pieces = split(`See [this](${url}) now`, 50);
  expect(pieces.map(wordsIn).join("")).toBe(`See this (${url}) now`);
  expect(pieces.every(within(50))).toBe(true);
});

test("a grapheme or a nesting too big for a message still arrives", () => {
  const pile = `e${"\u0301".repeat(25)}`;
  expect(texts(pile, 10)).toEqual([pile.slice(0, 10), pile.slice(10, 20), pile.slice(20)]);
  expect(texts(`${">".repeat(20)} deep`, 10)).toEqual(["deep"]);
});

test("a measure that refuses everything gets each block whole", () => {
  const blocks = parse("Some text\n\n---\n\na|b\n-|-\n1|2\n\n```\ncode\n```");
  expect(createSplitter(() => false)(blocks).flat()).toEqual(blocks);
});

test.each(answers)("$id arrives whole, and its full pieces never change", ({ markdown }) => {
  for (const limit of [300, 2000]) {
    const [parser, splitter] = [createParser(), createSplitter(within(limit))];
    let full: readonly (readonly Block[])[] = [];
    for (const prefix of prefixes(markdown, [7, 61, 23])) {
      const pieces = splitter(parser(prefix, false));
      expect(full.every((piece, index) => piece === pieces[index])).toBe(true);
      full = pieces.slice(0, -1);
    }
    const pieces = splitter(parser(markdown, true));
    expect(pieces.every(within(limit))).toBe(true);
    expect(content(pieces.flat())).toBe(content(parse(markdown)));
  }
});

test("any document is split into pieces that fit, with nothing lost or doubled", () => {
  fc.assert(
    fc.property(soup, fc.integer({ min: 45, max: 120 }), fc.boolean(), (source, limit, uneven) => {
      const blocks = parse(source).filter((block) => block.type !== "table");
      const fits = (piece: readonly Block[]) => {
        const { length } = plainText(piece);
        return length <= limit && !(uneven && length > 40 && length % 3 === 0);
      };
      const pieces = createSplitter(fits)(blocks);
      expect(pieces.every((piece) => piece.length > 0 && fits(piece))).toBe(true);
      expect(faultsIn(pieces.flat())).toEqual([]);
      const bare = (all: readonly Block[]) => content(all).replace(/\(https:[^)]*\)/g, "");
      expect(bare(pieces.flat())).toBe(bare(blocks));
    }),
    { seed: 3, numRuns: 400 },
  );
});

test("the pieces do not depend on what the splitter saw before", () => {
  const fits = (blocks: readonly Block[]) => wordsIn(blocks).length <= 30;
  fc.assert(
    fc.property(soup, soup, chunkSizes, (first, second, sizes) => {
      const [parser, splitter] = [createParser(), createSplitter(fits)];
      for (const text of [...prefixes(first, sizes), first.slice(0, 60) + second]) {
        const blocks = parser(text, false);
        expect(splitter(blocks)).toEqual(createSplitter(fits)(blocks));
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});

test.each([
  ["paragraphs", "", "Some **bold** words.\n\n"],
  ["one code block", "```js\n", "let a = 1;\n"],
  ["one table", "|a|b|\n|-|-|\n", "|one|two|\n"],
  ["one word", "", "abcdefgh"],
  ["one cell", "|a|b|\n|-|-|\n|", "some words "],
])("60,000 characters of %s are measured a message at a time", (name, head, unit) => {
  const source = head + unit.repeat(60_000 / unit.length);
  const fits = vi.fn(within(2000));
  const splitter = createSplitter(fits);
  const pieces = splitter(parse(source));
  expect(fits.mock.calls.length).toBeLessThan(20 * pieces.length);
  expect(Math.max(...fits.mock.calls.map(([blocks]) => wordsIn(blocks).length))).toBeLessThan(4200);

  fits.mockClear();
  const grown = splitter(parse(source + unit));
  expect(pieces.slice(0, -1).every((piece, index) => piece === grown[index])).toBe(true);
  expect(fits.mock.calls.length).toBeLessThan(name === "one cell" ? 20 * pieces.length : 20);
});
