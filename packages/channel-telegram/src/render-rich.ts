import type { OutboundMessage } from "@underway/delivery/channel";
import type { Block } from "@underway/markdown";
import type { InlineKeyboardMarkup } from "grammy/types";
import { keyboardOf } from "./keyboard.ts";
import { MAX_RICH_BLOCKS, MAX_RICH_UNITS } from "./limits.ts";
import { fits, type Payload, render } from "./render.ts";
import { type RichBlock, richBlocks } from "./rich-blocks.ts";

export interface RichPayload {
  readonly rich_message: {
    readonly blocks: RichBlock[];
    /** Otherwise Telegram makes a mention of every `@name`. */
    readonly skip_entity_detection: true;
  };
  readonly reply_markup?: InlineKeyboardMarkup;
}

/** Not every app can show a rich message, so one is used only where the body gains by it. */
export function renderRich(message: OutboundMessage): Payload | RichPayload {
  const { body, card, buttons, plain, basic } = message;
  if (plain || basic || body.length === 0) return render(message);
  if (!body.some(hasStructure)) {
    const ordinary = render(message);
    if (fits(ordinary)) return ordinary;
  }
  const blocks = [...richBlocks(body), ...richBlocks(card?.blocks ?? [])];
  return { rich_message: { blocks, skip_entity_detection: true }, ...keyboardOf(buttons) };
}

export function fitsRich({ rich_message: { blocks } }: RichPayload): boolean {
  return countBlocks(blocks) <= MAX_RICH_BLOCKS && countUnits(blocks) <= MAX_RICH_UNITS;
}

/** Whether an ordinary message could only imitate the block. */
function hasStructure({ type, marker }: Block): boolean {
  return (type !== "paragraph" && type !== "code") || marker !== undefined;
}

/** Telegram counts a list's items and a table's rows as blocks. */
function countBlocks(blocks: readonly RichBlock[]): number {
  let count = blocks.length;
  for (const block of blocks) {
    if (block.type === "table") count += block.cells.length;
    if (block.type === "blockquote") count += countBlocks(block.blocks);
    if (block.type === "list")
      for (const item of block.items) count += 1 + countBlocks(item.blocks);
  }
  return count;
}

/** The length of all the text and link targets in part of a rich message. */
function countUnits(part: unknown, key = ""): number {
  if (typeof part === "string") return key === "text" || key === "url" ? part.length : 0;
  if (typeof part !== "object" || part === null) return 0;
  return Object.entries(part).reduce(
    (sum, [name, inner]) => sum + countUnits(inner, Array.isArray(part) ? key : name),
    0,
  );
}
