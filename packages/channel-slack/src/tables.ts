import type { RichTextBlock, TableBlock } from "@slack/web-api";
import type { Block, Cell, Table } from "@underway/markdown";
import { MAX_TABLE_COLUMNS } from "./limits.ts";
import { richText } from "./rich-text.ts";

/** A body as rich text, with Slack's own table for each table that can be one. */
export function withTables(body: readonly Block[]): (RichTextBlock | TableBlock)[] {
  const parts: (RichTextBlock | TableBlock)[] = [];
  let from = 0;
  const addTextUpTo = (end: number): void => {
    const elements = richText(body.slice(from, end));
    if (elements.length > 0) parts.push({ type: "rich_text", elements });
    from = end + 1;
  };
  for (const [index, block] of body.entries()) {
    if (!canBeNative(block)) continue;
    addTextUpTo(index);
    parts.push(tableBlock(block));
  }
  addTextUpTo(body.length);
  return parts;
}

/** Slack's table cannot stand in a quote, or after a list marker. */
function canBeNative(block: Block): block is Table {
  if (block.type !== "table" || block.quote || block.marker !== undefined) return false;
  return block.header.length <= MAX_TABLE_COLUMNS;
}

function tableBlock({ header, align, rows }: Table): TableBlock {
  return {
    type: "table",
    rows: [header, ...rows].map((row) => row.map(cellOf)),
    // Unless a column wraps, Slack cuts its long cells short.
    column_settings: align.map((side) => ({ align: side, is_wrapped: true })),
  };
}

/** Both kinds of cell are literal. The raw one is far smaller, and cannot be empty. */
function cellOf(spans: Cell): TableBlock["rows"][number][number] {
  const text = spans.map((span) => span.text).join("");
  const isRaw = spans.every((span) => Object.keys(span).length === 1) && !text.includes("\n");
  if (isRaw || text === "") return { type: "raw_text", text: text || " " };
  return { type: "rich_text", elements: richText([{ type: "paragraph", spans }]) };
}
