import type { OutboundMessage } from "@underway/delivery/channel";
import {
  type Block,
  type ChatBlock,
  layOut,
  linePrefix,
  nestedPrefix,
  type Span,
  spellOutLinks,
} from "@underway/markdown";
import type { InlineKeyboardMarkup, MessageEntity } from "grammy/types";
import { fileNames } from "./file-names.ts";
import { keyboardOf } from "./keyboard.ts";
import { MAX_ENTITIES, MAX_ENTITY_DATA_BYTES, MAX_TEXT_UNITS } from "./limits.ts";

/** Plain text with ranges of formatting, so there is no markup to escape or to get wrong. */
export interface Payload {
  readonly text: string;
  readonly entities: MessageEntity[];
  readonly reply_markup?: InlineKeyboardMarkup;
}

/** Telegram would turn a tab into one space, and drop the others. */
const MANGLED = /[\t\u2028-\u202E]/g;
const STAND_INS: Readonly<Record<string, string>> = {
  "\t": "    ",
  "\u2028": "\n",
  "\u2029": "\n",
};
const WORD_JOINER = "\u2060";

/** Telegram finds `@name` in any text. A URL is matched first, so that it is kept in one piece. */
const MENTION = /\bhttps?:\/\/[^\s/.<>"]+\.[^\s<>"@]*@[^\s<>"]*[\w/]|(?<![\p{L}\d_])@\w+/gu;

export function render({ body, card, buttons, plain }: OutboundMessage): Payload {
  const page = new Page();
  page.addBlocks(body);
  page.addBlocks(card?.blocks ?? []);
  page.trimEnd();
  const keyboard = keyboardOf(buttons);
  if (plain) {
    const text = page.text.replace(/(?<![\p{L}\d_])@(?=\w)/gu, `@${WORD_JOINER}`);
    return { text, entities: [], ...keyboard };
  }
  return { text: page.text, entities: withInertNames(page.text, page.entities), ...keyboard };
}

export function fits({ text, entities }: Payload): boolean {
  if (text.length > MAX_TEXT_UNITS || entities.length > MAX_ENTITIES) return false;
  const data = entities.map((it) => ("url" in it ? it.url : "language" in it ? it.language : ""));
  return Buffer.byteLength(data.join("")) <= MAX_ENTITY_DATA_BYTES;
}

type Format = MessageEntity extends infer Entity
  ? Entity extends unknown
    ? Omit<Entity, "offset" | "length">
    : never
  : never;

class Page {
  text = "";
  entities: MessageEntity[] = [];

  addBlocks(blocks: readonly Block[]): void {
    /** Quotes cannot nest, so a run of quoted blocks becomes one quote. */
    let quote: MessageEntity | undefined;
    for (const [index, block] of layOut(blocks).entries()) {
      if (this.text !== "") this.text += block.tight && index > 0 ? "\n" : "\n\n";
      const from = this.text.length;
      this.#addBlock(block);
      if (!block.quote) quote = undefined;
      else if (quote) quote.length = this.text.length - quote.offset;
      else
        quote = this.#format(from, {
          type: block.collapsed ? "expandable_blockquote" : "blockquote",
        });
    }
  }

  /** Telegram does this too, and refuses an edit that is then no change. */
  trimEnd(): void {
    this.text = this.text.trimEnd();
    for (const it of this.entities) it.length = Math.min(it.length, this.text.length - it.offset);
    this.entities = this.entities.filter((it) => it.length > 0);
  }

  #addBlock(block: ChatBlock): void {
    if (block.type === "code") {
      // A code block takes the full width, so only a list marker can stand before it.
      if (block.marker) this.text += `${linePrefix(block).trimEnd()}\n`;
      const { language } = block;
      this.#add(block.text, [language ? { type: "pre", language } : { type: "pre" }]);
      return;
    }
    this.text += nestedPrefix(block);
    const from = this.text.length;
    const heading = block.type === "heading";
    for (const span of spellOutLinks(block.spans, isLinkable))
      this.#add(span.text, formatsOf(span, heading));
    if (heading) this.#format(from, { type: "bold" });
  }

  #add(text: string, formats: readonly Format[]): void {
    const from = this.text.length;
    this.text += unmangled(text);
    for (const format of formats) this.#format(from, format);
  }

  #format(offset: number, format: Format): MessageEntity {
    const entity = { offset, length: this.text.length - offset, ...format };
    if (entity.length > 0) this.entities.push(entity);
    return entity;
  }
}

export function unmangled(text: string): string {
  return text.replace(MANGLED, (found) => STAND_INS[found] ?? "");
}

/** Telegram refuses the whole message for a link whose host has no dot, such as `localhost`. */
export function isLinkable(url: string): boolean {
  return URL.canParse(url) && /^\[|^[^.]+\.[^.]/.test(new URL(url).hostname);
}

/** Code mixes with no other format, so a link wins over it and it wins over the rest. */
function formatsOf({ link, code, bold, italic, strike }: Span, inHeading: boolean): Format[] {
  if (code && link === undefined) return [{ type: "code" }];
  const formats: (Format | false | undefined)[] = [
    link !== undefined && { type: "text_link", url: link },
    bold && !inHeading && { type: "bold" },
    italic && { type: "italic" },
    strike && { type: "strikethrough" },
  ];
  return formats.filter((format) => typeof format === "object");
}

/** Telegram detects nothing inside code or a link, so each mention and file name is put in one. */
function withInertNames(text: string, entities: readonly MessageEntity[]): MessageEntity[] {
  const opaque = entities.filter(
    ({ type }) => type === "code" || type === "pre" || type === "text_link",
  );
  const covers = (from: number, to: number): boolean =>
    opaque.some(({ offset, length }) => offset < to && from < offset + length);

  const added = (text.includes("@") ? [...text.matchAll(MENTION)] : []).flatMap(
    ({ 0: found, index: offset }): MessageEntity[] => {
      const { length } = found;
      if (covers(offset, offset + length)) {
        const signs = [...found.matchAll(/@/g)].map((sign) => offset + sign.index);
        return signs.flatMap((at) =>
          covers(at, at + 1) ? [] : [{ type: "code", offset: at, length: 1 }],
        );
      }
      return [
        isLinkable(found)
          ? { type: "text_link", url: found, offset, length }
          : { type: "code", offset, length },
      ];
    },
  );
  const files = fileNames(text).filter(({ offset, length }) => !covers(offset, offset + length));
  return [...entities, ...added, ...files].toSorted(
    (a, b) => a.offset - b.offset || b.length - a.length,
  );
}
