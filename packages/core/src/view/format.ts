import { fill, type Strings } from "../strings.ts";
import type { Line } from "./parts.ts";

/** Made when it is first needed, since its tables are slow to load. */
let segmenter: Intl.Segmenter | undefined;
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;
const DIRECTION_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;
const LONE_SURROGATE = /\p{Cs}/gu;

/** Drops lone surrogates, which are left when an agent cuts its text by length. */
export function wellFormed(text: string): string {
  return text.replace(LONE_SURROGATE, "");
}

/** Cuts text to at most `max` UTF-16 units, between graphemes, and marks the cut. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  segmenter ??= new Intl.Segmenter();
  const cut = segmenter.segment(text.slice(0, max + 1)).containing(max - 1)?.index ?? 0;
  return `${text.slice(0, cut).trimEnd()}…`;
}

/** Shortens a value to one line, without the characters that could reorder the text around it. */
export function inline(text: string, max: number): string {
  const flat = wellFormed(text)
    .replace(DIRECTION_CONTROLS, "")
    .replace(/[\s\p{Cc}]+/gu, " ");
  const short = shorten(flat.trim(), max);
  return RIGHT_TO_LEFT.test(short) ? `\u2068${short}\u2069` : short;
}

/** Puts an icon before text that does not begin with one of its own. */
export function withIcon(icon: string, text: string): string {
  return /^\p{Extended_Pictographic}/u.test(text) ? text : `${icon} ${text}`;
}

/** An agent's own words, on one line. */
export function saying(text: string, max: number): string {
  return withIcon("💬", inline(text, max));
}

const INVISIBLE = /(?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Spells out every character that a reader could not see, or that could reorder the others. */
export function reveal(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `⟨U+${hex.padStart(4, "0")}⟩`;
  });
}

/** A string as it is, and anything else as JSON. It never throws, whatever a tool hands over. */
export function stringify(value: unknown, indent?: number): string {
  if (typeof value === "string") return value;
  try {
    return (
      JSON.stringify(
        value,
        (_, it: unknown) => (typeof it === "bigint" ? String(it) : it),
        indent,
      ) ?? ""
    );
  } catch {
    // It is circular, or nested too deeply.
    return "[…]";
  }
}

/** The named values of a call's arguments. Arguments that are not an object have no name. */
export function fieldsOf(args: unknown): (readonly [name: string, value: unknown])[] {
  if (args === undefined || args === null) return [];
  return typeof args === "object" && !Array.isArray(args) ? Object.entries(args) : [["", args]];
}

export function formatDuration(ms: number, strings: Strings): string {
  if (ms < 9950) {
    const count = String(Number((ms / 1000).toFixed(1))).replace(".", () => strings.decimalMark);
    return fill(strings.seconds, { count });
  }
  const seconds = Math.round(ms / 1000);
  const units = [
    [Math.floor(seconds / 3600), strings.hours],
    [Math.floor(seconds / 60) % 60, strings.minutes],
    [seconds % 60, strings.seconds],
  ] as const;
  return units.flatMap(([count, unit]) => (count > 0 ? [fill(unit, { count })] : [])).join(" ");
}

const BAR_CELLS = 10;

export function progressBar(progress: number, total: number): string {
  const share = Math.min(1, Math.max(0, progress / total));
  const filled = Math.floor(share * BAR_CELLS);
  return `${"▓".repeat(filled)}${"░".repeat(BAR_CELLS - filled)} ${Math.floor(share * 100)}%`;
}

export function indented(lines: readonly Line[], by = 1): Line[] {
  return lines.map((line) => ({ ...line, indent: (line.indent ?? 0) + by }));
}

/** The lines that exist, from a list in which some are conditional. */
export function linesOf(...texts: (string | false | undefined)[]): Line[] {
  return texts.flatMap((text) => (text ? [{ text }] : []));
}

/** The first `max` groups of lines, and a count of the rest. */
export function truncateGroups(
  groups: readonly (readonly Line[])[],
  max: number,
  strings: Strings,
): Line[] {
  return firstLines(groups, max, strings, (lines) => lines);
}

/** The lines of the first `max` items, and a count of the rest, which are never put into words. */
export function firstLines<Item>(
  items: readonly Item[],
  max: number,
  strings: Strings,
  toLines: (item: Item) => readonly Line[],
): Line[] {
  const count = items.length - max;
  const more = linesOf(count > 0 && fill(strings.more, { count }));
  return [...items.slice(0, max).flatMap(toLines), ...more];
}
