import { codeSpan, fenceFor } from "@underway/markdown/internal";
import type { MessageEntity } from "grammy/types";

/** A text as Markdown, with only the formatting that changes its meaning: links, code and quotes. */
export function readText(text: string, entities: readonly MessageEntity[] = []): string {
  // Entities nest and never cross, so in this order each is followed by those inside it.
  const pending = entities
    .filter(({ type }) => KEPT.includes(type))
    .toSorted(
      (a, b) =>
        a.offset - b.offset || b.length - a.length || KEPT.indexOf(a.type) - KEPT.indexOf(b.type),
    );

  function readRange(start: number, end: number): string {
    let read = "";
    let at = start;
    for (let entity = pending[0]; entity && entity.offset < end; entity = pending[0]) {
      pending.shift();
      read += text.slice(at, entity.offset);
      const from = Math.max(at, entity.offset);
      at = Math.max(from, Math.min(end, entity.offset + entity.length));
      const marked = mark(entity, readRange(from, at));
      const isBlock = entity.type === "pre" || entity.type.endsWith("blockquote");
      const before = isBlock && /[^\n]$/.test(read) ? "\n" : "";
      const after = isBlock && at < end && text[at] !== "\n" ? "\n" : "";
      read += before + marked + after;
    }
    return read + text.slice(at, end);
  }
  return readRange(0, text.length);
}

/** Outermost first, for entities that cover the same range. */
const KEPT: readonly MessageEntity["type"][] = [
  "blockquote",
  "expandable_blockquote",
  "text_link",
  "strikethrough",
  "pre",
  "code",
];

function mark(entity: MessageEntity, words: string): string {
  if (entity.type === "text_link") return link(words, entity.url);
  if (entity.type === "pre") return codeBlock(words, entity.language);
  if (entity.type === "code") return codeSpan(words);
  return entity.type === "strikethrough" ? struck(words) : quoted(words);
}

export function link(label: string, url: string): string {
  return label === url ? url : `[${label}](${url})`;
}

export function struck(words: string): string {
  return `~~${words}~~`;
}

export function quoted(words: string): string {
  return words.replace(/^/gm, "> ");
}

export function codeBlock(words: string, language = ""): string {
  const fence = fenceFor(words, 3);
  return `${fence}${language}\n${words.replace(/\n$/, "")}\n${fence}`;
}

export function checkbox(isChecked: boolean): string {
  return isChecked ? "[x]" : "[ ]";
}

/** Joins the parts that are not empty. */
export function joined(parts: readonly (string | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}
