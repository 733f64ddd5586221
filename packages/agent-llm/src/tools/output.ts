import { MAX_OUTPUT_CHARS } from "./limits.ts";

/** The leading lines that fit in one result. A first line too long for it is shortened. */
export function linesThatFit(lines: readonly string[], maxLines: number): string[] {
  const kept: string[] = [];
  let room = MAX_OUTPUT_CHARS;
  for (const line of lines.slice(0, maxLines)) {
    room -= line.length + 1;
    if (room < 0) return kept.length > 0 ? kept : [shorten(line, MAX_OUTPUT_CHARS)];
    kept.push(line);
  }
  return kept;
}

export function shorten(line: string, maxChars: number, note = "line cut"): string {
  if (line.length <= maxChars) return line;
  // Providers refuse a request that holds half of a surrogate pair.
  return `${line.slice(0, maxChars).replace(/[\uD800-\uDBFF]$/, "")}… [${note}]`;
}

/** A result and, in brackets, whatever the model should know was left out of it. */
export function withNotes(lines: readonly string[], ...notes: (string | false)[]): string {
  return [...lines, ...notes.filter((note) => note !== false).map((note) => `[${note}]`)].join(
    "\n",
  );
}
