import { sliceSpans } from "./spans.ts";
import { between, type Stretch, type Tape } from "./tape.ts";
import { graphemeStart } from "./unicode.ts";

/** The share of what fits that a piece keeps when it ends early for a better boundary. */
const MIN_FILL = 0.6;

/** Each match ends at a place to cut: after a line, a sentence or a word, the best kind first. */
const BOUNDARIES = [/\n/g, /[.!?…؟।]["'”’)]? |[。！？][」』”）]?/g, /[^\S\u00A0\u202F]|[，、；]/g];

/** The last start of a block after the first that leaves no heading stranded before it. */
function blockBoundary(stretches: Tape): number | undefined {
  return stretches.findLast(
    (_, index) => index > 0 && stretches[index - 1]?.block.type !== "heading",
  )?.start;
}

/** Whether a cut at `offset` would part a link or a code span. */
function partsSpan({ block }: Stretch, offset: number): boolean {
  if (!("spans" in block)) return false;
  const [before, after = before] = sliceSpans(block.spans, offset - 1, offset + 1);
  return (
    (before?.link !== undefined && before.link === after?.link) || !!(before?.code && after?.code)
  );
}

/** The best offset from `floor` to `limit` in a block whose piece starts at offset `from`. */
function textBoundary(
  stretch: Stretch,
  from: number,
  floor: number,
  limit: number,
): number | undefined {
  const near = stretch.text.slice(floor, limit);
  const offsets = BOUNDARIES.flatMap((pattern) =>
    Array.from(near.matchAll(pattern), (match) => floor + match.index + match[0].length).reverse(),
  );
  const isWhole = (offset: number): boolean => graphemeStart(stretch.text, from, offset) === offset;
  return (
    offsets.find((offset) => !partsSpan(stretch, offset) && isWhole(offset)) ??
    offsets.find(isWhole)
  );
}

/**
 * Where to end a piece that starts at `from` and fits up to `limit`; `from` itself if not even a
 * table row or a grapheme fits. It reads nothing past the character at `limit`, which is why
 * appending to the document cannot move a cut.
 */
export function boundary(tape: Tape, from: number, limit: number): number {
  const stretches = between(tape, from, limit + 1);
  const last = stretches.at(-1);
  if (!last || limit <= from) return from;
  const floor = from + Math.floor((limit - from) * MIN_FILL);
  const atBlock = blockBoundary(stretches);
  if (atBlock !== undefined && atBlock >= floor) return atBlock;

  const { block, text, start } = last;
  const first = Math.max(from, start);
  if (block.type === "code" || block.type === "table") {
    const atLine = start + text.lastIndexOf("\n", limit - start - 1) + 1;
    if (atLine > first && atLine <= limit) return atLine;
    if (start > from || block.type === "table") return atBlock ?? first;
  }
  const near = Math.max(floor, start) - start;
  const atWord = textBoundary(last, first - start, near, limit - start);
  if (atWord !== undefined) return start + atWord;
  // A heading moves on with its text rather than be followed by half a word.
  if (atBlock !== undefined && start >= floor) return atBlock;
  const atGrapheme = start + graphemeStart(text, first - start, limit - start);
  return atGrapheme > first ? atGrapheme : (atBlock ?? first);
}
