import { byPosition, overlaps } from "./entities.ts";
import type { Entity, Formatted } from "./entities.ts";

/** A sample of Telegram's list: the common ones, and those that are also file extensions. */
const TOP_LEVEL_DOMAINS =
  "com|org|net|edu|gov|info|biz|app|dev|xyz|zip|mov|java|ai|am|cc|co|de|eu|fr|id|in|io|is|it|" +
  "md|me|mk|ml|pl|pm|ps|py|rs|ru|sh|so|tf|to|tv|uk|us";

const TAIL = String.raw`[^\s<>"]*[^\s<>".,:;!?')\]]`;
const DOMAIN = String.raw`(?:[\p{L}\d-]{1,63}\.){1,8}(?:${TOP_LEVEL_DOMAINS})(?![\p{L}\d_])`;
const BARE_URL = String.raw`(?<![\p{L}\d_@.-])${DOMAIN}(?::\d+)?(?:[/?#]${TAIL})?`;

/** In order of precedence: an `@` in a URL or an address mentions nobody. */
const PATTERNS: readonly (readonly [type: string, pattern: RegExp])[] = [
  ["url", new RegExp(String.raw`\bhttps?://[^\s/.]+\.${TAIL}`, "giu")],
  ["email", new RegExp(String.raw`(?<![\w.+-])[\w.+-]+@${DOMAIN}`, "giu")],
  ["url", new RegExp(BARE_URL, "giu")],
  ["bot_command", /(?<![\p{L}\d_/<>])\/\w{1,64}(?:@\w{3,32})?(?![\p{L}\d_/<>])/gu],
  ["mention", /(?<![\p{L}\d_])@\w{3,32}(?![\p{L}\d_])/gu],
  ["hashtag", /(?<![\p{L}\d_])#\d*[\p{L}_][\p{L}\d_]*/gu],
];

const OPAQUE = new Set(["code", "pre", "text_link", "text_mention"]);

/** Adds the URLs, commands, mentions and tags that Telegram finds outside code and links. */
export function withDetected({ text, entities }: Formatted): Formatted {
  const opaque = entities.filter(({ type }) => OPAQUE.has(type));
  const found: Entity[] = [];
  for (const [type, pattern] of PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      const entity = { type, offset: match.index, length: match[0].length };
      const covers = (other: Entity): boolean => overlaps(other, entity);
      if (!opaque.some(covers) && !found.some(covers)) found.push(entity);
    }
  }
  return { text, entities: [...entities, ...found].sort(byPosition) };
}
