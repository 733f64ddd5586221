import type { ActionsBlock, KnownBlock, PlainTextElement } from "@slack/web-api";
import { shorten } from "@underway/core";
import type { Button, OutboundMessage } from "@underway/delivery";
import { type Block, plainText } from "@underway/markdown";
import {
  MAX_BLOCKS_BYTES,
  MAX_LABEL_UNITS,
  MAX_NOTIFICATION_UNITS,
  MAX_ROW_BUTTONS,
  MAX_TEXT_BYTES,
  MAX_TEXT_OBJECT_UNITS,
} from "./limits.ts";
import { escape } from "./mrkdwn.ts";
import { richText } from "./rich-text.ts";

export interface Payload {
  /** Escaped. Where there are blocks, it is only what a notification shows. */
  readonly text: string;
  readonly blocks: KnownBlock[];
  /** How much the message says, link targets included. */
  readonly bytes: number;
}

const CARD = "card";

export function render({ body, card, buttons, plain }: OutboundMessage): Payload {
  const words = [body, card?.blocks ?? []].map(plainText).filter(Boolean).join("\n\n");
  if (plain && buttons.length === 0) {
    const text = escape(words);
    return { text, blocks: [], bytes: Buffer.byteLength(text) };
  }
  const content: KnownBlock[] = plain
    ? [{ type: "section", text: literal(words) }]
    : [...richBlock(body), ...cardBlock(card?.blocks ?? [], body.length > 0)];
  return {
    text: escape(shorten(words, MAX_NOTIFICATION_UNITS)),
    blocks: [...content, ...rowsOf(buttons)],
    bytes: Buffer.byteLength(words),
  };
}

/** Slack wants a block to have a new id in each version of its message. It makes up those left out. */
export function withNewIds(blocks: readonly KnownBlock[], version: string): KnownBlock[] {
  return blocks.map((block) => ({
    ...block,
    block_id: block.block_id?.startsWith(CARD) ? `${CARD}-${version}` : undefined,
  }));
}

export function fits({ blocks, bytes }: Payload): boolean {
  return (
    bytes <= MAX_TEXT_BYTES &&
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
