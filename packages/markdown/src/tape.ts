import type { Block, Cell, Table } from "./document.ts";
import { equal, sharedStart } from "./equal.ts";
import { placementOf } from "./layout.ts";
import { sliceSpans, textOf } from "./spans.ts";
import { codePointStart, isBlank } from "./unicode.ts";

/** A block's place on a tape. `end` is where the next one starts. */
export interface Stretch {
  readonly block: Block;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/**
 * A document seen as one text, so that any place in it is a number. Each block takes its own text
 * and a line ending; a table takes a line per row.
 */
export type Tape = readonly Stretch[];

const texts = new WeakMap<object, string>();

function cached(key: object, make: () => string): string {
  const text = texts.get(key) ?? make();
  texts.set(key, text);
  return text;
}

function rowText(row: readonly Cell[]): string {
  return cached(row, () => row.map((cell) => `|${textOf(cell).replaceAll("\n", " ")}`).join(""));
}

function blockText(block: Block): string {
  switch (block.type) {
    case "paragraph":
    case "heading":
      return cached(block, () => textOf(block.spans));
    case "code":
      return block.text;
    case "table":
      return cached(block, () => block.rows.map(rowText).join("\n") || "|");
    case "rule":
      return "-";
  }
}

export function lengthOf(tape: Tape): number {
  return tape.at(-1)?.end ?? 0;
}

/** A block's text, and how much of it stands as it did in the block's earlier form. */
function regrow({ block: old, text }: Stretch, block: Block): { text: string; same: number } {
  /** Items that both forms share are not read again. */
  const splice = <Item>(
    before: readonly Item[],
    after: readonly Item[],
    textOfItem: (item: Item) => string,
    gap: string,
  ): ReturnType<typeof regrow> => {
    const shared = Math.min(sharedStart(before, after), before.length - 1, after.length - 1);
    if (shared <= 0) return { text: blockText(block), same: 0 };
    const rest = (items: readonly Item[]): string => items.slice(shared).map(textOfItem).join(gap);
    const same = text.length - rest(before).length;
    return { text: text.slice(0, same) + rest(after), same };
  };
  const differsOnlyIn = (key: string): boolean =>
    equal({ ...old, [key]: 0 }, { ...block, [key]: 0 });

  if (old.type === "table" && block.type === "table" && differsOnlyIn("rows"))
    return splice(old.rows, block.rows, rowText, "\n");
  if ("spans" in old && "spans" in block && differsOnlyIn("spans"))
    return splice(old.spans, block.spans, (span) => span.text, "");
  const isLonger =
    block.type === "code" && differsOnlyIn("text") && block.text.slice(0, text.length) === text;
  return { text: blockText(block), same: isLonger ? text.length : 0 };
}

/** The tape of `blocks`, and the position up to which it is the same as `earlier`. */
export function retape(earlier: Tape, blocks: readonly Block[]): { tape: Tape; same: number } {
  const changed = earlier.findIndex(
    ({ block }, index) => block !== blocks[index] && !equal(block, blocks[index]),
  );
  const tape = earlier.slice(0, changed < 0 ? undefined : changed);
  let same = lengthOf(tape);
  for (const block of blocks.slice(tape.length)) {
    const old = tape.length === changed ? earlier[changed] : undefined;
    const grown = old ? regrow(old, block) : { text: blockText(block), same: 0 };
    const start = lengthOf(tape);
    tape.push({ block, text: grown.text, start, end: start + grown.text.length + 1 });
    same += grown.same;
  }
  return { tape, same };
}

/** The index of the first stretch that ends after `position`. */
function indexAt(tape: Tape, position: number): number {
  let [low, high] = [0, tape.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tape[middle]?.end ?? 0) > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The stretches that hold any position from `from` up to `to`. */
export function between(tape: Tape, from: number, to: number): Tape {
  return tape.slice(indexAt(tape, from), indexAt(tape, to - 1) + 1);
}

/** A slice keeps its whole string alive, so each full piece would hold an old copy of its block. */
function detached(part: string): string {
  return ` ${part}`.slice(1);
}

export function textBetween(tape: Tape, from: number, to: number): string {
  return between(tape, from, to)
    .map(({ text, start, end }) => {
      return detached(text.slice(Math.max(0, from - start), to - start)) + (end <= to ? "\n" : "");
    })
    .join("");
}

/** A row is clipped only to be measured, so that a huge one is never measured whole. */
function clipRow(row: readonly Cell[], length: number): Cell[] {
  let room = length;
  return row.map((cell) => {
    const clipped = sliceSpans(cell, 0, --room);
    room -= textOf(cell).length;
    return clipped;
  });
}

/** It reads from the table's end, at `length`, near which a growing table is cut. */
function sliceRows(table: Table, length: number, from: number, to: number): Table["rows"] {
  const rows: (readonly Cell[])[] = [];
  for (let index = table.rows.length - 1, end = length; index >= 0; index--) {
    const row = table.rows[index] ?? [];
    const start = end - rowText(row).length;
    if (start < from) break;
    if (start < to) rows.push(end <= to ? row : clipRow(row, to - start));
    end = start - 1;
  }
  return rows.reverse();
}

function sliceBlock({ block, text }: Stretch, from: number, until: number): Block | undefined {
  if (from === 0 && until >= text.length) return isBlank(text) ? undefined : block;
  // A cut after a line ending takes its place.
  const atLine = until < text.length && text[until - 1] === "\n";
  const to = atLine ? until - 1 : codePointStart(text, until);
  const part = text.slice(from, to);
  if (isBlank(part)) return undefined;

  const { marker: _marker, tight: _tight, ...bare } = block;
  const rest = { ...bare, ...placementOf(block, from === 0) };
  switch (rest.type) {
    case "paragraph":
    case "heading":
      return { ...rest, spans: sliceSpans(rest.spans, from, to) };
    case "code":
      return { ...rest, text: detached(part) };
    case "table":
      return { ...rest, rows: sliceRows(rest, text.length, from, to) };
    case "rule":
      return rest;
  }
}

/** The blocks from `from` up to `to`. Whole ones keep their identity, and blank parts are left out. */
export function slice(tape: Tape, from: number, to: number): Block[] {
  return between(tape, from, to)
    .map((stretch) => sliceBlock(stretch, Math.max(0, from - stretch.start), to - stretch.start))
    .filter((block) => block !== undefined);
}
