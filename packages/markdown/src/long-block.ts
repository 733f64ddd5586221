import { buildBlocks, type Source } from "./blocks.ts";
import type { Block } from "./document.ts";
import { equal } from "./equal.ts";
import { lastLeaf } from "./heal-lines.ts";
import { tokenize } from "./parse.ts";
import { merge, sliceSpans } from "./spans.ts";

/** A single block longer than this is settled from its start, instead of being parsed again. */
const LONG_BLOCK = 2000;
/** How much of its end is left unsettled. */
const MARGIN = 500;
/** One character that stands in for the settled text, so the rest is parsed as a continuation. */
const STAND_IN = "x";

/** Ends at the last gap between words, between lines of a quote, or between values in JSON. */
const LAST_GAP =
  /^.*(?:[\p{L}\p{N}.,](?=(?: |\n[> ]*)\p{L})|。(?=\n?\p{L})|[\p{L}\p{N}](?="[:,\]}]|[\]}]*, ?["\d[{-]))/su;

/** Puts the settled start back on the first of `blocks`. */
export function join(start: Block, blocks: Block[]): void {
  const [rest] = blocks;
  if (start.type === "code" && rest?.type === "code") {
    blocks[0] = { ...start, text: start.text + rest.text.slice(STAND_IN.length) };
  } else if (start.type === "table" && rest?.type === "table") {
    blocks[0] = { ...start, rows: start.rows.concat(rest.rows.slice(1)) };
  } else if ("spans" in start && rest && "spans" in rest) {
    const seam = [...start.spans.slice(-1), ...sliceSpans(rest.spans, STAND_IN.length, Infinity)];
    blocks[0] = { ...rest, spans: start.spans.slice(0, -1).concat(merge(seam)) };
  } else blocks.unshift(start);
}

function blocksOf(text: string, source: Source, healed: boolean): Block[] {
  const { tokens } = tokenize(text, false);
  const token = lastLeaf(tokens);
  const open = healed && token ? { token, inWord: false } : undefined;
  return buildBlocks({ ...source, lines: text.split("\n"), tokens, open }).blocks;
}

/** Where to cut the source of a block, and what the rest needs before it to be parsed the same. */
function cutOf(tail: string, { tokens, lines }: Source): { at: number; lead: string } | undefined {
  const [first] = tokens;
  const limit = tail.length - MARGIN;
  const quotes = tokens.findIndex(({ type }) => type !== "blockquote_open");
  if (tokens[quotes]?.type === "paragraph_open" || tokens[quotes]?.type === "inline") {
    const at = LAST_GAP.exec(tail.slice(0, limit))?.[0].length;
    return at === undefined ? undefined : { at, lead: "> ".repeat(quotes) + STAND_IN };
  }
  if (!first?.map || (first.type !== "fence" && first.type !== "table")) return undefined;
  const head = lines.slice(0, first.map[0] + (first.type === "fence" ? 1 : 2)).join("\n");
  const at = tail.lastIndexOf(
    "\n",
    Math.min(limit, lines.slice(0, first.map[1] - 1).join("\n").length - 1),
  );
  return at > head.length ? { at, lead: `${head}\n${STAND_IN}` } : undefined;
}

/** Settles the start of a long paragraph, quoted or not, or of a code block or table that is all of the tail. */
export function settleInside(
  tail: string,
  source: Source,
  resumed: Block | undefined,
): { tail: string; resumed: Block } | undefined {
  const cut = tail.length > LONG_BLOCK ? cutOf(tail, source) : undefined;
  if (!cut) return undefined;
  const start = tail.slice(0, cut.at);
  // The line ending keeps a blank last line of code from being taken for the block's end.
  const blocks = blocksOf(`${start}\n`, source, false);
  const isInsideMarkup = !equal(blocks, blocksOf(`${start}\n`, source, true));
  if (blocks.length !== 1 || isInsideMarkup) return undefined;
  if (resumed) join(resumed, blocks);
  return blocks[0] && { tail: cut.lead + tail.slice(cut.at), resumed: blocks[0] };
}
