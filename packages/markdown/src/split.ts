import { boundary } from "./boundary.ts";
import { lineEnd, spellOut, strip } from "./degrade.ts";
import type { Block } from "./document.ts";
import { equal, reuse } from "./equal.ts";
import { between, lengthOf, retape, slice, type Tape, textBetween } from "./tape.ts";
import { codePointStart } from "./unicode.ts";

type Piece = readonly Block[];
type Fits = (blocks: Piece) => boolean;

/** How many characters are measured first. Each later try doubles, until one does not fit. */
const FIRST_TRY = 256;
/** How much of a piece is kept when a measure refuses it after accepting a longer one. */
const BACK_OFF = 0.9;

/** The pieces for the tape up to `to`: one, unless something had to be degraded. */
interface Cut {
  readonly pieces: readonly Piece[];
  readonly to: number;
  /** Nothing from here on had a say in the cut. */
  readonly horizon: number;
}

/** A cut, with what must stay the same for it to stand. */
interface Kept extends Cut {
  readonly content: Piece;
  readonly overflow: string;
}

/** The furthest position that fits. No try is over twice as long as one that did. */
function reach(from: number, end: number, fitsTo: (to: number) => boolean): number {
  let low = from;
  let high = from + FIRST_TRY;
  while (fitsTo(Math.min(high, end))) {
    if (high >= end) return end;
    [low, high] = [high, from + 2 * (high - from)];
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (middle < end && fitsTo(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function cutAt(tape: Tape, from: number, to: number, horizon: number): Cut {
  const piece = slice(tape, from, to);
  return { pieces: piece.length > 0 ? [piece] : [], to, horizon };
}

/** Gets past a table row or a grapheme that does not fit in a piece of its own. */
function force(tape: Tape, from: number, limit: number, fits: Fits): Cut {
  const [stretch] = between(tape, from, from + 1);
  if (!stretch) return cutAt(tape, from, lengthOf(tape), lengthOf(tape) + 1);
  const { block, text, start, end } = stretch;

  if (block.type === "table") {
    // A whole row can fit where its start did not, since its width decides its layout.
    const to = lineEnd(stretch, from);
    const row = cutAt(tape, from, to, to);
    if (to - limit <= FIRST_TRY && row.pieces.every((piece) => fits(piece))) return row;
  }
  const partial = start + codePointStart(text, limit - start);
  const cutsGrapheme = partial > from && partial < end && block.type !== "table";
  if (cutsGrapheme) {
    const cut = cutAt(tape, from, partial, limit + 1);
    if (cut.pieces.every((piece) => fits(piece))) return cut;
  }
  // Cutting is of no use against a measure that refuses everything.
  if (!fits([{ type: "paragraph", spans: [{ text: "x" }] }])) return cutAt(tape, from, end, end);

  const degraded = spellOut(stretch, from) ?? strip(stretch, from);
  if (degraded) {
    const { blocks, to } = degraded;
    return { pieces: createSplitter(fits)(blocks), to, horizon: to + 1 };
  }
  const next = start + codePointStart(text, from - start + 1);
  const to = next > from ? next : from + 2;
  return cutAt(tape, from, to, to);
}

/** Makes the next cut. `known` is a length that has fitted here before. */
function nextCut(tape: Tape, from: number, known: number, fits: Fits): Cut {
  const end = lengthOf(tape);
  const verdicts = new Map<number, boolean>();
  const fitsTo = (to: number): boolean => {
    let verdict = verdicts.get(to);
    if (verdict === undefined) {
      const piece = slice(tape, from, to);
      verdict = piece.length === 0 || fits(piece);
      verdicts.set(to, verdict);
    }
    return verdict;
  };

  const furthest = end - from <= 2 * known && fitsTo(end) ? end : reach(from, end, fitsTo);
  if (furthest === end) return cutAt(tape, from, end, end + 1);

  let to = boundary(tape, from, furthest);
  while (to > from && !fitsTo(to)) {
    to = boundary(tape, from, from + Math.floor((to - from) * BACK_OFF));
  }
  return to > from ? cutAt(tape, from, to, furthest + 1) : force(tape, from, furthest, fits);
}

/**
 * Makes a splitter for one growing document; call it with all the blocks so far. `fits` is the
 * platform's own measure, and must always give the same verdict on the same blocks.
 *
 * Appending never changes a piece that another already follows: it is not measured again and stays
 * the same array. Every piece has passed `fits`, unless not even one character of it would.
 */
export function createSplitter(
  fits: (blocks: readonly Block[]) => boolean,
): (blocks: readonly Block[]) => readonly (readonly Block[])[] {
  let document: Piece | undefined;
  let tape: Tape = [];
  let cuts: readonly Kept[] = [];
  let pieces: readonly Piece[] = [];

  return (blocks) => {
    if (blocks === document) return pieces;
    const { tape: next, same } = retape(tape, blocks);
    const evidence = (from: number, { to, horizon }: Cut): Omit<Kept, keyof Cut> => ({
      content: slice(next, from, to),
      overflow: textBetween(next, to - 1, horizon),
    });

    const kept: Kept[] = [];
    let from = 0;
    let known = 0;
    for (const cut of cuts) {
      if (cut.horizon > same) {
        const { content, overflow } = evidence(from, cut);
        if (overflow !== cut.overflow || !equal(content, cut.content)) {
          if (cut.pieces.length === 1) known = cut.to - from;
          break;
        }
      }
      kept.push(cut);
      from = cut.to;
    }
    while (from < lengthOf(next)) {
      const cut = nextCut(next, from, known, fits);
      kept.push(Object.assign(evidence(from, cut), cut));
      [from, known] = [cut.to, 0];
    }

    document = blocks;
    tape = next;
    cuts = kept;
    pieces = reuse(
      pieces,
      kept.flatMap((cut) => cut.pieces),
    );
    return pieces;
  };
}
