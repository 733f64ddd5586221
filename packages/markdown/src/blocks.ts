import type { Token } from "markdown-it";
import type { Block, Placement, Span } from "./document.ts";
import { cellsOf } from "./grammar.ts";
import { withoutHalfUrl, withoutLooseEnd } from "./heal-inline.ts";
import { type Links, parseInline } from "./inline.ts";
import { textOf } from "./spans.ts";
import { isBlank } from "./unicode.ts";

const MAX_LANGUAGE_LENGTH = 32;
/** A quote's `>` with the spaces that it may have. */
const MAX_MARKER_LENGTH = 5;

/** How far an ordered list has counted. */
export interface Count {
  readonly first: number;
  readonly last: number;
}

/** A line from which the rest of the text can be parsed without what came before. */
export interface Seam {
  readonly line: number;
  /** How many blocks stand before it. */
  readonly blocks: number;
  readonly count: Count | undefined;
}

export interface Source {
  readonly lines: readonly string[];
  readonly tokens: readonly Token[];
  readonly links: Links;
  /** Whether to show a link definition, which is only worth it if no link uses it. */
  readonly shows: (label: string) => boolean;
  /** The token whose text may still grow, and whether its last word may. */
  readonly open?: { readonly token: Token; readonly inWord: boolean } | undefined;
  /** For a text that starts at a seam: the line above it, and the count of its list. */
  readonly above?: string | undefined;
  readonly count?: Count | undefined;
}

function prose(spans: readonly Span[], level?: number): Block | undefined {
  if (isBlank(textOf(spans))) return undefined;
  return level === undefined ? { type: "paragraph", spans } : { type: "heading", level, spans };
}

function code(token: Token): Block | undefined {
  const text = token.content.replace(/\n$/, "");
  const language = /^[\w+#.-]+/.exec(token.info.trim())?.[0].slice(0, MAX_LANGUAGE_LENGTH);
  if (isBlank(text)) return undefined;
  return { type: "code", text, ...(language !== undefined && { language }) };
}

function table(token: Token, links: Links): Block | undefined {
  const align = token.info.split(" ").map((delimiter) => {
    if (!delimiter.endsWith(":")) return "left";
    return delimiter.startsWith(":") ? "center" : "right";
  });
  const empty: Span[] = [];
  const [header = [], ...body] = token.content.split("\n").map((row) => {
    const cells = cellsOf(row, align.length);
    return align.map((_, column) => {
      const cell = cells[column];
      return cell ? parseInline(cell, links, { inCell: true }) : empty;
    });
  });
  const hasText = (row: Span[][]): boolean => row.some((cell) => !isBlank(textOf(cell)));
  const rows = body.filter(hasText);
  return rows.length > 0 || hasText(header) ? { type: "table", header, align, rows } : undefined;
}

function definition(token: Token, source: Source): Block | undefined {
  const label = String(token.meta?.["label"]);
  const typed = source.lines
    .slice(...(token.map ?? [0, 0]))
    .map((line, index) => line.replace(index === 0 ? /^[^[]*/ : /^[\s>]*/, "").trimEnd())
    .join("\n");
  if (label.startsWith("^")) return prose(parseInline(typed, source.links));
  return source.shows(label) ? prose([{ text: typed }]) : undefined;
}

function inline(text: string, token: Token, { open, links }: Source): readonly Span[] {
  if (token !== open?.token) return parseInline(text, links);
  const spans = parseInline(open.inWord ? withoutLooseEnd(text) : text, links, { open: true });
  return open.inWord ? withoutHalfUrl(spans) : spans;
}

function leaf(token: Token, source: Source): Block | undefined {
  switch (token.type) {
    case "fence":
    case "code_block":
      return code(token);
    case "table":
      return table(token, source.links);
    case "hr":
      return { type: "rule" };
    case "reference_definition":
      return definition(token, source);
    default:
      return prose([{ text: token.content }]);
  }
}

/** Numbers are shown as typed, except that a list which repeats its first number counts up. */
function countOn(count: Count | undefined, typed: number): Count {
  if (!count) return { first: typed, last: typed };
  return { first: count.first, last: typed === count.first ? count.last + 1 : typed };
}

/** How many quote markers begin the line, up to `limit`. */
function quoteDepth(line: string, limit: number): number {
  const markers = /^(?: {0,3}> ?)*/.exec(line.slice(0, limit * MAX_MARKER_LENGTH))?.[0] ?? "";
  return Math.min(limit, markers.split(">").length - 1);
}

/** Flattens the parser's nested tokens. */
export function buildBlocks(source: Source): { blocks: Block[]; seams: Seam[] } {
  const blocks: Block[] = [];
  const seams: Seam[] = [];
  const lists: (Count | undefined)[] = [];
  let quote = 0;
  /** The list item that still waits for its first block. */
  let item: { marker: string; line: number } | undefined;

  const add = (block: Block, line: number, marker?: string, indent = lists.length): void => {
    const above = line > 0 ? source.lines[line - 1] : source.above;
    const follows = blocks.length > 0 || source.above !== undefined;
    const placement: Placement = {
      ...(quote > 0 && { quote }),
      ...(indent > 0 && { indent }),
      ...(marker !== undefined && { marker }),
      ...(follows && /[^\s>]/.test(above ?? "") && { tight: true }),
    };
    blocks.push({ ...block, ...placement });
    item = undefined;
  };
  /** An item with no text of its own has its marker for text, so that it is not an empty block. */
  const closeItem = (indent: number): void => {
    if (item)
      add({ type: "paragraph", spans: [{ text: item.marker }] }, item.line, undefined, indent);
  };

  for (const [index, token] of source.tokens.entries()) {
    const line = token.map?.[0] ?? 0;
    const previous = source.tokens[index - 1];
    const isItem = token.type === "list_item_open";
    const isList = token.type.endsWith("_list_open");
    // Inside a quote, a line is a seam only if it repeats all of the quote's markers.
    const isOutermost = token.level === quote + (isItem ? 1 : 0) && !isList;
    const isNew = token.map && seams.at(-1)?.line !== line;
    if (isNew && isOutermost && quoteDepth(source.lines[line] ?? "", quote) === quote) {
      seams.push({ line, blocks: blocks.length, count: lists[0] });
    }

    let block: Block | undefined;
    if (isList) {
      closeItem(lists.length - 1);
      const isResumed = index === quote && token.type === "ordered_list_open";
      lists.push(isResumed ? source.count : undefined);
    } else if (token.type.endsWith("_list_close")) lists.pop();
    else if (token.type.startsWith("blockquote_")) quote += token.nesting;
    else if (token.type === "list_item_close") closeItem(lists.length - 1);
    else if (isItem) {
      const count = token.info === "" ? undefined : countOn(lists.at(-1), Number(token.info));
      lists[lists.length - 1] = count;
      item = { marker: count ? `${count.last}.` : "•", line };
    } else if (token.type === "inline") {
      const level = previous?.type === "heading_open" ? Number(previous.tag.slice(1)) : undefined;
      const task = item && level === undefined ? /^\[([ xX])\](?:\s+|$)/.exec(token.content) : null;
      if (item && task) {
        const box = task[1] === " " ? "☐" : "☑";
        item.marker = item.marker === "•" ? box : `${item.marker} ${box}`;
      }
      block = prose(inline(token.content.slice(task?.[0].length), token, source), level);
    } else if (token.nesting === 0) block = leaf(token, source);

    if (block) add(block, item?.line ?? line, item?.marker);
  }
  return { blocks, seams };
}
