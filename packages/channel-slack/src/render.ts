import type { ActionsBlock, KnownBlock, PlainTextElement } from "@slack/web-api";
import { shorten } from "@underway/core/internal";
import type { Button, OutboundMessage } from "@underway/delivery/channel";
import { type Block, plainText } from "@underway/markdown";
import {
  MAX_BLOCKS_BYTES,
  MAX_LABEL_UNITS,
  MAX_ROW_BUTTONS,
  MAX_TABLE_ROWS,
  MAX_TABLES,
  MAX_TEXT_BYTES,
  MAX_TEXT_OBJECT_UNITS,
} from "./limits.ts";
import { escape } from "./mrkdwn.ts";
import { richText } from "./rich-text.ts";
import { withTables } from "./tables.ts";

export interface Payload {
  /** All that the message says, escaped. A screen reader and a notification use it, not the blocks. */
  readonly text: string;
  readonly blocks: KnownBlock[];
}

const CARD = "card";

export function render({ body, card, buttons, plain, basic }: OutboundMessage): Payload {
  const words = [body, card?.blocks ?? []].map(plainText).filter(Boolean).join("\n\n");
  const text = escape(words);
  if (plain && buttons.length === 0) return { text, blocks: [] };
  const content: KnownBlock[] = plain
    ? [{ type: "section", text: literal(words) }]
    : [
        ...(basic ? richBlock(body) : withTables(body)),
        ...cardBlock(card?.blocks ?? [], body.length > 0),
      ];
  return { text, blocks: [...content, ...rowsOf(buttons)] };
}

/** Slack wants a block to have a new id in each version of its message. It makes up those left out. */
export function withNewIds(blocks: readonly KnownBlock[], version: string): KnownBlock[] {
  return blocks.map((block) => ({
    ...block,
    block_id: block.block_id?.startsWith(CARD) ? `${CARD}-${version}` : undefined,
  }));
}

export function fits({ text, blocks }: Payload): boolean {
  const tables = blocks.filter((block) => block.type === "table");
  return (
    Buffer.byteLength(text) <= MAX_TEXT_BYTES &&
    tables.length <= MAX_TABLES &&
    tables.every(({ rows }) => rows.length <= MAX_TABLE_ROWS) &&
    Buffer.byteLength(JSON.stringify(blocks)) <= MAX_BLOCKS_BYTES &&
    blocks.every(
      (block) =>
        block.type !== "section" || (block.text?.text.length ?? 0) <= MAX_TEXT_OBJECT_UNITS,
    )
  );
}

function richBlock(blocks: readonly Block[], id?: string): KnownBlock[] {
  const elements = richText(blocks);
  return elements.length > 0 ? [{ type: "rich_text", block_id: id, elements }] : [];
}

/**
 * Under an answer the card is small print. On its own it is always rich text, because Slack refuses
 * an edit that replaces rich text with blocks of another kind.
 */
function cardBlock(blocks: readonly Block[], isUnderBody: boolean): KnownBlock[] {
  const text = plainText(blocks);
  const isSmall =
    text !== "" &&
    text.length <= MAX_TEXT_OBJECT_UNITS &&
    blocks.every(({ type }) => type === "paragraph");
  if (!isUnderBody || !isSmall) return richBlock(blocks, CARD);
  return [{ type: "context", block_id: CARD, elements: [literal(text)] }];
}

function rowsOf(buttons: readonly Button[]): ActionsBlock[] {
  const elements = buttons.map(({ label, data, style }) => ({
    type: "button" as const,
    text: literal(shorten(label, MAX_LABEL_UNITS)),
    action_id: data,
    value: data,
    ...(style !== "default" && { style }),
  }));
  return Array.from({ length: Math.ceil(elements.length / MAX_ROW_BUTTONS) }, (_, row) => ({
    type: "actions",
    elements: elements.slice(row * MAX_ROW_BUTTONS, (row + 1) * MAX_ROW_BUTTONS),
  }));
}

function literal(text: string): PlainTextElement {
  return { type: "plain_text", text, emoji: false };
}
