import type { Token } from "markdown-it";
import { buildBlocks } from "./blocks.ts";
import type { Block } from "./document.ts";
import { grammar } from "./grammar.ts";
import type { Links } from "./inline.ts";
import { clean, isBlank } from "./unicode.ts";

/** Finds the block structure of cleaned text, and its link definitions. Footnotes are not links. */
export function tokenize(
  text: string,
  growing: boolean,
): { tokens: Token[]; references: Links["references"] } {
  const tokens: Token[] = [];
  const found: Links["references"] = {};
  grammar.block.parse(text, grammar, { references: found, growing }, tokens);
  const references = Object.entries(found).filter(([label]) => !label.startsWith("^"));
  return { tokens, references: Object.fromEntries(references) };
}

/**
 * Parses finished Markdown. It never throws and loses no words: whatever has no place in the
 * document model stays as text. For a text that is still arriving, use `createParser`.
 */
export function parse(source: string): Block[] {
  const text = clean(source.replace(/^\uFEFF/, ""));
  const { tokens, references } = tokenize(text, false);
  const links = { references, used: new Set<string>() };
  const document = { lines: text.split("\n"), tokens, links };

  // Which definitions are used is known only once every link has been read. Of several with one
  // label, the first is the one that was used.
  let { blocks } = buildBlocks({ ...document, shows: () => false });
  if (Object.keys(references).length > 0) {
    const used = new Set(links.used);
    ({ blocks } = buildBlocks({ ...document, shows: (label) => !used.delete(label) }));
  }
  if (blocks.length > 0 || isBlank(source)) return blocks;
  return [{ type: "paragraph", spans: [{ text: text.trim() || "\uFFFD" }] }];
}
