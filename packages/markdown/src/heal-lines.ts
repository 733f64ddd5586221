import type { Token } from "markdown-it";

/** Nothing but what may become a bullet, number, task box, heading, rule, fence or table line. */
const ONLY_MARKERS = /^(?:[\s>#=*_+~`|:-]|\d{1,3}[.)])*(?:\d{1,3}|\[[ xX]?\]?\s*)?$/;
const HALF_FENCE = /^[\s>]*(?:`*|~*)$/;
const HALF_DEFINITION = /^[\s>]*\[[^\]^]+\]:\s*\S*$/;
const TABLE_LINE = /^[\s>]*\|/;

/** The last token that holds text, as opposed to opening or closing others. */
export function lastLeaf(tokens: readonly Token[]): Token | undefined {
  return tokens.findLast((token) => token.nesting === 0);
}

/**
 * How many of the last lines of a growing text cannot be shown yet, because they may still turn
 * into something else. The last of `lines` is the unfinished one, and may be empty.
 */
export function linesToHold(lines: readonly string[], tokens: readonly Token[]): number {
  const last = lines.length - 1;
  const line = lines[last] ?? "";
  const leaf = lastLeaf(tokens);
  const [start, end] = leaf?.map ?? [0, 0];

  if (end > last) {
    if (leaf?.type === "fence") return start === last || HALF_FENCE.test(line) ? 1 : 0;
    if (leaf?.type === "table") return start + 1 === last ? 2 : 1;
    if (leaf?.type === "code_block" || leaf?.type === "literal") return 0;
  }
  if (!ONLY_MARKERS.test(line)) return TABLE_LINE.test(line) || HALF_DEFINITION.test(line) ? 1 : 0;

  const above = tokens.findLast(({ nesting, map }) => nesting === 0 && map && map[0] < last);
  return above?.type === "inline" && TABLE_LINE.test(lines[last - 1] ?? "") ? 2 : 1;
}
