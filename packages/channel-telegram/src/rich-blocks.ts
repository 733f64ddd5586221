import {
  type Block,
  layOut,
  linePrefix,
  type Span,
  spellOutLinks,
  type Table,
} from "@underway/markdown";
import { splitAtUrls } from "@underway/markdown/internal";
import type { RawApi } from "grammy";
import type { RichText } from "grammy/types";
import { MAX_RICH_INDENT, MAX_RICH_QUOTE, MAX_TABLE_COLUMNS } from "./limits.ts";
import { isLinkable, unmangled } from "./render.ts";

/** The blocks that a draft takes, which are those without an upload. */
export type RichBlock = NonNullable<
  Parameters<RawApi["sendRichMessageDraft"]>[0]["rich_message"]["blocks"]
>[number];
type ListItem = Extract<RichBlock, { type: "list" }>["items"][number];

const HEADING_SIZES = [1, 2, 3, 4, 5, 6] as const;

/**
 * Nests flat blocks as a rich message does. Mentions, media and buttons are kinds of their own, which
 * are never made here, and text has no markup that could stand for one.
 */
export function richBlocks(blocks: readonly Block[]): RichBlock[] {
  const shown = blocks.flatMap((block): Block[] =>
    block.type === "table" && block.header.length > MAX_TABLE_COLUMNS ? layOut([block]) : [block],
  );
  return withQuotes(shown.map(withinDepth), 0);
}

function withinDepth(block: Block): Block {
  const { quote = 0, indent = 0 } = block;
  if (quote <= MAX_RICH_QUOTE && indent <= MAX_RICH_INDENT) return block;
  return {
    ...block,
    quote: Math.min(quote, MAX_RICH_QUOTE),
    indent: Math.min(indent, MAX_RICH_INDENT),
  };
}

/** Where the blocks from `from` on stop belonging together. */
function endOfRun(
  blocks: readonly Block[],
  from: number,
  belongs: (block: Block) => boolean,
): number {
  let end = from;
  for (let block = blocks[end]; block && belongs(block); block = blocks[end]) end++;
  return end;
}

/** `depth` is how many quotes enclose all of the blocks. */
function withQuotes(blocks: readonly Block[], depth: number): RichBlock[] {
  const isQuoted = ({ quote = 0, collapsed }: Block): boolean => quote > depth && !collapsed;
  const nested: RichBlock[] = [];
  for (let from = 0; from < blocks.length;) {
    const quoted = endOfRun(blocks, from, isQuoted);
    if (quoted > from)
      nested.push({
        type: "blockquote",
        blocks: withQuotes(blocks.slice(from, quoted), depth + 1),
      });
    from = endOfRun(blocks, quoted, (block) => !isQuoted(block));
    nested.push(...withLists(blocks.slice(quoted, from), 0));
  }
  return nested;
}

/** `depth` is how many lists enclose all of the blocks. */
function withLists(blocks: readonly Block[], depth: number): RichBlock[] {
  const nested: RichBlock[] = [];
  let next = 0;
  for (const [index, block] of blocks.entries()) {
    if (index < next) continue;
    const { marker, ...unmarked } = block;
    if (marker === undefined) {
      addBlock(nested, block, depth);
      continue;
    }
    const { indent: level = 1 } = block;
    next = endOfRun(
      blocks,
      index + 1,
      (it) => (it.indent ?? 0) > level || (it.indent === level && it.marker === undefined),
    );
    const content = withLists([unmarked, ...blocks.slice(index + 1, next)], level);
    addItem(nested, { blocks: content, ...labelOf(marker) });
  }
  return nested;
}

function labelOf(marker: string): Omit<ListItem, "blocks"> {
  const value = Number.parseInt(marker);
  return {
    ...(value >= 0 && { value, type: "1" }),
    ...(/[☐☑]/.test(marker) && { has_checkbox: true }),
    ...(marker.includes("☑") && { is_checked: true }),
  };
}

function addItem(nested: RichBlock[], item: ListItem): void {
  const last = nested.at(-1);
  if (last?.type === "list" && last.items[0]?.type === item.type) last.items.push(item);
  else nested.push({ type: "list", items: [item] });
}

function addBlock(nested: RichBlock[], block: Block, depth: number): void {
  if (block.type !== "paragraph" || block.collapsed) {
    nested.push(toRich(block));
    return;
  }
  // A line of a status is indented, though it is in no list.
  const indent = linePrefix({ indent: Math.max(0, (block.indent ?? 0) - depth) });
  const line = richText([{ text: indent }, ...block.spans]);
  const last = nested.at(-1);
  if (block.tight && last?.type === "paragraph" && Array.isArray(last.text))
    last.text.push("\n", ...line);
  else nested.push({ type: "paragraph", text: line });
}

function toRich(block: Block): RichBlock {
  switch (block.type) {
    case "paragraph":
      return { type: "expandable_blockquote", text: richText(block.spans) };
    case "heading": {
      const size = HEADING_SIZES[block.level - 1] ?? 6;
      return { type: "heading", size, text: richText(block.spans) };
    }
    case "code": {
      const { text, language } = block;
      return { type: "pre", text: unmangled(text), ...(language && { language }) };
    }
    case "table":
      return richTable(block);
    case "rule":
      return { type: "divider" };
  }
}

function richTable({ header, align, rows }: Table): RichBlock {
  const cells = [header, ...rows].map((row, index) =>
    row.map((cell, column) => ({
      // A cell without text would be drawn without its borders.
      text: cell.length > 0 ? richText(cell) : " ",
      align: align[column] ?? "left",
      valign: "top" as const,
      ...(index === 0 && { is_header: true as const }),
    })),
  );
  return { type: "table", cells, is_bordered: true };
}

function richText(spans: readonly Span[]): RichText[] {
  return spellOutLinks(spans, isLinkable).flatMap(withBareLinks).map(inlineOf);
}

/** Telegram is told to look for nothing in the text, so addresses are linked here. */
function withBareLinks(span: Span): Span[] {
  if (span.code || span.link !== undefined) return [span];
  return splitAtUrls(span.text)
    .map((text, index) => ({ ...span, text, ...(index % 2 && isLinkable(text) && { link: text }) }))
    .filter(({ text }) => text !== "");
}

/** As in an ordinary message, a link wins over code, and code over the rest. */
function inlineOf({ text, link, code, bold, italic, strike }: Span): RichText {
  let inline: RichText = unmangled(text);
  if (code && link === undefined) return { type: "code", text: inline };
  if (strike) inline = { type: "strikethrough", text: inline };
  if (italic) inline = { type: "italic", text: inline };
  if (bold) inline = { type: "bold", text: inline };
  return link === undefined ? inline : { type: "url", url: link, text: inline };
}
