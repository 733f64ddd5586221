import { MAX_OUTPUT_CHARS } from "./limits.ts";
import { wholeWords } from "./words.ts";

/** Longer than a key or a token. A longer word is data, such as minified code, and is cut inside. */
const MAX_DROPPED_WORD_CHARS = 250;

/** The leading lines that fit in one result. A first line too long for it is shortened. */
export function linesThatFit(lines: readonly string[], maxLines: number): string[] {
  const kept: string[] = [];
  let room = MAX_OUTPUT_CHARS;
  for (const line of lines.slice(0, maxLines)) {
    room -= line.length + 1;
    if (room < 0) return kept.length > 0 ? kept : [cutShort(line, MAX_OUTPUT_CHARS)];
    kept.push(line);
  }
  return kept;
}

/** Cuts between words where it can, since redaction would not recognise half of a secret. */
export function cutShort(text: string, maxChars: number, note = "line cut"): string {
  if (text.length <= maxChars) return text;
  // Providers refuse a request that holds half of a surrogate pair.
  const start = text.slice(0, maxChars).replace(/[\uD800-\uDBFF]$/, "");
  const words = wholeWords(start);
  return `${start.length - words.length <= MAX_DROPPED_WORD_CHARS ? words : start}… [${note}]`;
}

/** A result and, in brackets, whatever the model should know was left out of it. */
export function withNotes(lines: readonly string[], ...notes: (string | false)[]): string {
  return [...lines, ...notes.filter((note) => note !== false).map((note) => `[${note}]`)].join(
    "\n",
  );
}
