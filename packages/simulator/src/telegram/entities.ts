import type { Span } from "../chat.ts";
import { badRequest } from "./errors.ts";
import { Params } from "./params.ts";

/** A `MessageEntity`, as it goes over the wire. */
export interface Entity {
  readonly type: string;
  readonly offset: number;
  readonly length: number;
  readonly url?: string;
  readonly language?: string;
  readonly user?: { readonly id: number };
}

export interface Formatted {
  readonly text: string;
  readonly entities: readonly Entity[];
}

/** What a bot may ask for, and how each looks. */
const STYLES = new Map<string, Span["style"] | undefined>([
  ["bold", "bold"],
  ["italic", "italic"],
  ["underline", "underline"],
  ["strikethrough", "strike"],
  ["spoiler", "spoiler"],
  ["code", "code"],
  ["pre", "pre"],
  ["blockquote", "quote"],
  ["expandable_blockquote", "quote"],
  ["text_link", "link"],
  ["text_mention", "link"],
  ["custom_emoji", undefined],
  ["date_time", undefined],
]);

/** Telegram finds these by itself and ignores a bot's own. */
const DETECTED = /^(mention|hashtag|cashtag|bot_command|url|email|phone_number)$/;

export function endOf(entity: Entity): number {
  return entity.offset + entity.length;
}

export function overlaps(a: Entity, b: Entity): boolean {
  return a.offset < endOf(b) && b.offset < endOf(a);
}

/** Reading order, outermost first. */
export function byPosition(a: Entity, b: Entity): number {
  return a.offset - b.offset || b.length - a.length;
}

/** What a link to this target becomes, or undefined if Telegram does not take it for a URL. */
export function linkTo(target: string): Pick<Entity, "type" | "url" | "user"> | undefined {
  const userId = /^tg:(?:\/\/)?user\/?\?id=(\d+)/i.exec(target)?.[1];
  if (userId) return { type: "text_mention", user: { id: Number(userId) } };
  if (/^(tg|ton):\S+$/i.test(target)) return { type: "text_link", url: target };
  const url = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(target) ? target : `http://${target}`;
  const valid = /^https?:\/\/(\[|[^/?#.][^/?#]*\.)/i.test(url) && URL.canParse(url);
  return valid ? { type: "text_link", url } : undefined;
}

/** Checks the `entities` argument against its text. */
export function readEntities(text: string, list: readonly unknown[]): Entity[] {
  return list.flatMap((item) => {
    const fields = Params.of(item, "can't parse MessageEntity: MessageEntity");
    const type = required(fields.string("type"), "type");
    const offset = required(fields.integer("offset"), "offset");
    const length = required(fields.integer("length"), "length");
    if (DETECTED.test(type)) return [];
    if (!STYLES.has(type))
      throw badRequest("can't parse MessageEntity: Unsupported type specified");
    checkRange(text, offset, length);
    return { type, offset, length, ...readData(type, fields) };
  });
}

function readData(type: string, fields: Params): Partial<Entity> {
  if (type === "text_link") {
    const url = required(fields.string("url"), "url");
    const link = linkTo(url);
    if (!link) throw badRequest(`entity URL '${url}' is invalid: Wrong HTTP URL`);
    return link;
  }
  if (type === "text_mention") {
    return { user: { id: required(fields.object("user")?.integer("id"), "user") } };
  }
  const language = fields.string("language");
  return type === "pre" && language ? { language } : {};
}

function required<T>(value: T | undefined, name: string): T {
  if (value !== undefined) return value;
  throw badRequest(`can't parse MessageEntity: Can't find field "${name}"`);
}

function checkRange(text: string, offset: number, length: number): void {
  const end = offset + length;
  const entity = `entity beginning at UTF-16 offset ${offset}`;
  const splits = (index: number): boolean => (text.codePointAt(index - 1) ?? 0) > 0xffff;
  const middle = (index: number): string =>
    `in a middle of a UTF-16 symbol at byte offset ${Buffer.byteLength(text.slice(0, index + 1))}`;
  if (offset < 0) throw badRequest(`receive an entity with incorrect offset ${offset}`);
  if (length < 0) throw badRequest(`receive an entity with incorrect length ${length}`);
  if (offset > text.length) {
    throw badRequest(`entity begins after the end of the text at UTF-16 offset ${offset}`);
  }
  if (end > text.length) {
    throw badRequest(`${entity} ends after the end of the text at UTF-16 offset ${end}`);
  }
  if (splits(offset)) throw badRequest(`entity begins ${middle(offset)}`);
  if (splits(end)) throw badRequest(`${entity} ends ${middle(end)}`);
}

/** The formatting that a reader sees. */
export function spansOf({ text, entities }: Formatted): Span[] {
  return entities.flatMap((entity) => {
    const { type, offset, length, language, user } = entity;
    const style = type === "url" ? "link" : STYLES.get(type);
    const target = user ? `tg://user?id=${user.id}` : entity.url;
    const url = type === "url" ? text.slice(offset, endOf(entity)) : target;
    return style
      ? { offset, length, style, ...(url && { url }), ...(language && { language }) }
      : [];
  });
}

/** Who is alerted. */
export function pingsOf({ text, entities }: Formatted): string[] {
  const pings = entities.flatMap((entity) => {
    if (entity.type === "mention") return text.slice(entity.offset, endOf(entity));
    return entity.user ? String(entity.user.id) : [];
  });
  return [...new Set(pings)];
}
