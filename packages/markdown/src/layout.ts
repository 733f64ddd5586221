import type { Block, Cell, ChatBlock, Paragraph, Placement, Span, Table } from "./document.ts";
import { merge, textOf } from "./spans.ts";
import { displayWidth, isBlank } from "./unicode.ts";

/** What a message on a phone 390 px wide shows of a monospace line: about 260 px, at 8 px each. */
const MAX_GRID_COLUMNS = 32;
const GAP = " | ";
const INDENT = "   ";
const RULE = "─".repeat(12);

/** Line breaks, tabs and right-to-left scripts all move text out of its column. */
const UNALIGNABLE = /[\n\t\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** Where a block stands; for a part of it that is not its start, only how deep. */
export function placementOf(
  { quote, collapsed, indent, marker, tight }: Placement,
  isStart = true,
): Placement {
  return {
    ...(quote !== undefined && { quote }),
    ...(indent !== undefined && { indent }),
    ...(isStart && marker !== undefined && { marker }),
    ...(collapsed && { collapsed }),
    ...(isStart && tight && { tight }),
  };
}

function pad(text: string, width: number, align: Table["align"][number] | undefined): string {
  const room = width - displayWidth(text);
  const left = align === "right" ? room : align === "center" ? Math.floor(room / 2) : 0;
  return " ".repeat(left) + text + " ".repeat(room - left);
}

/** The table as aligned text, unless that is too wide or would lose a link or a strikethrough. */
function grid(table: Table): string | undefined {
  const cells = [table.header, ...table.rows];
  const isLossy = (span: Span): boolean =>
    span.link !== undefined || span.strike === true || UNALIGNABLE.test(span.text);
  if (cells.some((row) => row.some((cell) => cell.some(isLossy)))) return undefined;

  const rows = cells.map((row) => row.map(textOf));
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, text] of row.entries()) {
      if (text.length > MAX_GRID_COLUMNS * 16) return undefined;
      widths[column] = Math.max(widths[column] ?? 1, displayWidth(text));
    }
  }
  const underline = widths.map((width) => "-".repeat(width)).join("-+-");
  if (underline.length > MAX_GRID_COLUMNS) return undefined;

  const lines = rows.map((row) =>
    widths
      .map((width, column) => pad(row[column] ?? "", width, table.align[column]))
      .join(GAP)
      .trimEnd(),
  );
  return lines.toSpliced(1, 0, underline).join("\n");
}

function joined(parts: readonly Cell[], separator: string): Span[] {
  const shown = parts.filter((part) => !isBlank(textOf(part)));
  return merge(shown.flatMap((part, index) => (index > 0 ? [{ text: separator }, ...part] : part)));
}

/** The table as one paragraph per row, with a `Header: value` line per cell. */
export function records(table: Table): Paragraph[] {
  const labels = table.header.map((cell) => cell.map((span): Span => ({ ...span, bold: true })));
  const line = (cell: Cell, label: Cell = []): Cell => {
    if (isBlank(textOf(label))) return cell;
    return [...label, { text: cell.length > 0 ? ": " : ":" }, ...cell];
  };
  const record = (row: readonly Cell[]): Span[] =>
    joined(
      row.map((cell, column) => line(cell, labels[column])),
      "\n",
    );
  return (table.rows.length > 0 ? table.rows.map(record) : [joined(labels, GAP)])
    .filter((spans) => spans.length > 0)
    .map((spans, index) => ({ type: "paragraph", spans, ...placementOf(table, index === 0) }));
}

/**
 * Turns tables and rules into what a chat can show; a renderer calls it first. A narrow table
 * becomes aligned monospace and a wide one a labelled record per row, judged by these blocks alone.
 */
export function layOut(blocks: readonly Block[]): ChatBlock[] {
  if (blocks.every((block) => block.type !== "rule" && block.type !== "table")) return [...blocks];
  return blocks.flatMap((block): ChatBlock[] => {
    if (block.type === "rule") {
      return [{ type: "paragraph", spans: [{ text: RULE }], ...placementOf(block) }];
    }
    if (block.type !== "table") return [block];
    const text = grid(block);
    return text === undefined ? records(block) : [{ type: "code", text, ...placementOf(block) }];
  });
}

/** The indentation and marker before a block's first line, for a platform with no lists. */
export function linePrefix({ indent = 0, marker }: Placement): string {
  if (marker === undefined) return INDENT.repeat(indent);
  return `${INDENT.repeat(Math.max(0, indent - 1))}${marker} `;
}

/** As `linePrefix`, after a mark for each quote but the first, for a platform whose quotes cannot nest. */
export function nestedPrefix(block: Placement): string {
  return "» ".repeat(Math.max(0, (block.quote ?? 0) - 1)) + linePrefix(block);
}
