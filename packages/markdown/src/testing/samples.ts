import { readFileSync } from "node:fs";
import fc from "fast-check";
import type { Block, Span } from "../index.ts";

export const answers: { id: string; markdown: string; mustShow: string[] }[] = JSON.parse(
  readFileSync(new URL("../../../testkit/fixtures/answers.json", import.meta.url), "utf8"),
);

/** Addresses, tags and formulas, of which no character may be lost. */
export const literals: string[] = JSON.parse(
  readFileSync(new URL("../../../testkit/fixtures/literals.json", import.meta.url), "utf8"),
);

const FRAGMENTS = [
  "* ** _ __ ~~ ` ``` ~~~ [ ] ( ) ! < > | # = - --- \\ $ $$ \\( \\) \\[ \\] &amp; &#27; & : . 1. 7)".split(
    " ",
  ),
  ["\n", "\n", "\n\n", "\r\n", " ", " ", "    ", "\t", "\0", "\uD83D", "👩‍👩‍👧", "注意：", "e\u0301"],
  [
    "\n- ",
    "\n  - ",
    "\n1. ",
    "\n> ",
    "\n> > ",
    "\n>\n> 1. ",
    "\n# ",
    "- [x] ",
    "\n```js\n",
    "\n|a|b|\n|-|-|\n",
    "<br>",
  ],
  ["[a](https://example.com/a)", "[b](b.md)", "[r]", "\n\n[r]: https://example.com/r\n"],
  ["word", "two words", "A whole sentence. "],
].flat();

/** Markup thrown together, which finds the cases that nobody would think to write. */
export const soup = fc
  .array(fc.constantFrom(...FRAGMENTS), { maxLength: 60, size: "max" })
  .map((fragments) => fragments.join(""));

export const chunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

/** Ever longer prefixes of `text`, ending with all of it. */
export function* prefixes(text: string, sizes: readonly number[] = [1]) {
  for (let end = 0, index = 0; end < text.length; index++) {
    end += sizes[index % sizes.length]!;
    yield text.slice(0, end);
  }
}

export function spansIn(block: Block): readonly Span[] {
  if (block.type === "table") return [block.header, ...block.rows].flat(2);
  if (block.type === "rule") return [{ text: "─" }];
  return block.type === "code" ? [{ text: block.text }] : block.spans;
}

export function wordsIn(blocks: readonly Block[]): string {
  return blocks
    .map((block) =>
      spansIn(block)
        .map((span) => span.text)
        .join(""),
    )
    .join("\n");
}

/** What is wrong with `blocks` by the rules of the document model. */
export function faultsIn(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    const faults = wordsIn([block]).trim() === "" ? ["a blank block"] : [];
    for (const { text, link } of spansIn(block)) {
      if (text === "") faults.push("an empty span");
      if (/\p{Cs}|[^\P{Cc}\n\t]/u.test(text)) faults.push(`a bad character in ${text}`);
      if (link !== undefined && !/^https?:\/\/[^/\s]\S*$/.test(link)) faults.push(`link ${link}`);
    }
    return faults;
  });
}
