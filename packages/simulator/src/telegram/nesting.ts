import { byPosition, endOf, overlaps } from "./entities.ts";
import type { Entity } from "./entities.ts";

const FONTS = ["bold", "italic", "underline", "strikethrough", "spoiler"];

const isQuote = ({ type }: Entity): boolean => type.endsWith("blockquote");
const isCode = ({ type }: Entity): boolean => type === "code" || type === "pre";

/**
 * Repairs forbidden nesting without a word, as Telegram does. Quotes do not nest; code and links
 * hold nothing but, for links, font styles; and font styles are merged and cut around code.
 */
export function repairNesting(entities: readonly Entity[]): Entity[] {
  const sorted = entities.filter(({ length }) => length > 0).toSorted(byPosition);
  const quotes = outermost(sorted.filter(isQuote));
  const solid = outermost(
    sorted.filter((entity) => !isQuote(entity) && !FONTS.includes(entity.type)),
  ).filter((entity) => !quotes.some((quote) => crosses(entity, quote)));
  const code = solid.filter(isCode);
  const fonts = FONTS.flatMap((type) => merge(sorted.filter((entity) => entity.type === type)));
  return [...quotes, ...solid, ...fonts.flatMap((font) => cutOut(font, code))].sort(byPosition);
}

function crosses(entity: Entity, quote: Entity): boolean {
  return overlaps(entity, quote) && (entity.offset < quote.offset || endOf(entity) > endOf(quote));
}

function outermost(sorted: readonly Entity[]): Entity[] {
  const kept: Entity[] = [];
  for (const entity of sorted) {
    const last = kept.at(-1);
    if (!last || !overlaps(last, entity)) kept.push(entity);
  }
  return kept;
}

function merge(sorted: readonly Entity[]): Entity[] {
  const merged: Entity[] = [];
  for (const entity of sorted) {
    const last = merged.at(-1);
    if (last && entity.offset <= endOf(last)) {
      const length = Math.max(last.length, endOf(entity) - last.offset);
      merged[merged.length - 1] = { ...last, length };
    } else merged.push(entity);
  }
  return merged;
}

function cutOut(font: Entity, holes: readonly Entity[]): Entity[] {
  const pieces: Entity[] = [];
  let offset = font.offset;
  for (const hole of holes.filter((each) => overlaps(each, font))) {
    pieces.push({ ...font, offset, length: hole.offset - offset });
    offset = endOf(hole);
  }
  pieces.push({ ...font, offset, length: endOf(font) - offset });
  return pieces.filter(({ length }) => length > 0);
}
