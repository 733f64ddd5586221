import { ANY_SIGN, ESCAPE_START, READING_START, readingsAt } from "./readings.ts";
import { spellingsOf } from "./spellings.ts";

/** Shorter values, such as the dummy keys of local models, would match ordinary words. */
export const MIN_SECRET_CHARS = 8;

/** What stands in for a secret that has no name. */
export const REDACTED = "[redacted]";

/** A stretch of text to replace. */
export interface SecretRange {
  readonly start: number;
  readonly end: number;
  /** The name of the secret that it spells, if that is known. */
  readonly name?: string;
}

/** The beginning of a secret at the end of a text. Only markup follows its `end`. */
export interface PartialSecret extends SecretRange {
  /** How many characters of the secret it has. */
  readonly matched: number;
  /** It is the beginning of the secret's Base64 or hex. */
  readonly isEncoded: boolean;
}

export interface SecretSearch {
  /** The whole secrets in the text. They may overlap. */
  readonly found: readonly SecretRange[];
  /** What more text could turn into a secret. */
  readonly partial: readonly PartialSecret[];
}

export interface MaskOptions {
  /** What replaces the secret of this name. By default it is the name in brackets. */
  readonly label?: (name: string) => string;
  /** The text is not rendered, so tags, links and line breaks inside a secret do not vanish. */
  readonly verbatim?: boolean;
}

/** A node of the prefix tree of all spellings. */
interface Prefix {
  readonly next: Map<string, Prefix>;
  readonly length: number;
  readonly isEncoded: boolean;
  /** Set where a whole spelling ends. */
  name?: string;
}

/** The matches that have reached one offset: for each prefix, the earliest text that spells it. */
type Matches = Map<Prefix, SecretRange>;

const newPrefix = (length: number, isEncoded: boolean): Prefix => ({
  next: new Map(),
  length,
  isEncoded,
});

/** Between two characters of a secret. It bounds how much of a growing text is read again. */
const MAX_MARKUP_CHARS = 1000;
const NOTHING: SecretSearch = { found: [], partial: [] };
const CHARS_LOOKED_AHEAD = 3;
/** Encoders wrap their lines and group their digits. */
const ENCODER_SPACING = /[\s:]/;
const SIGN = /[^A-Za-z\d]/;

/**
 * Finds known secrets however they are spelled: encoded, escaped, or with markup or invisible
 * characters inside. It reads a text once, following every possible reading side by side, so its
 * cost is linear in the text.
 */
export class SecretMasker {
  /** Each secret as it is and as the standard encoders write it, for a search of raw bytes. */
  readonly spellings: readonly string[];
  readonly #plain = newPrefix(0, false);
  readonly #encoded = newPrefix(0, true);
  /** Skips, at native speed, the text where no secret can begin. */
  readonly #possibleStart: RegExp;

  /** `secrets` are values by name. Those shorter than `minChars` are ignored. */
  constructor(secrets: Readonly<Record<string, string>>, minChars: number = MIN_SECRET_CHARS) {
    const spellings = new Set<string>();
    for (const [name, value] of Object.entries(secrets)) {
      if (value.trim().length < minChars) continue;
      for (const { text, isEncoded } of spellingsOf(value.trim())) {
        spellings.add(text);
        insert(isEncoded ? this.#encoded : this.#plain, text).name = name;
      }
    }
    this.spellings = [...spellings];
    const starts = [this.#plain, this.#encoded]
      .filter(({ next }) => next.size > 0)
      .map((root) => startPattern(root));
    this.#possibleStart = new RegExp([...starts, `(?=${ESCAPE_START})[^]`].join("|"), "g");
  }

  /** The text with each whole secret replaced. */
  mask(text: string, { label, verbatim }: MaskOptions = {}): string {
    return replaceRanges(text, this.search(text, verbatim).found, label);
  }

  search(text: string, verbatim = false): SecretSearch {
    let nextStart = this.spellings.length === 0 ? text.length : this.#nextStart(text, 0);
    if (nextStart === text.length) return NOTHING;
    const found: SecretRange[] = [];
    const waiting = new Map<number, Matches>();
    const wait = (offset: number, prefix: Prefix, range: SecretRange): void => {
      const matches: Matches = waiting.get(offset) ?? new Map();
      if (range.start < (matches.get(prefix)?.start ?? Infinity)) matches.set(prefix, range);
      waiting.set(offset, matches);
    };
    const advance = (from: Prefix, meaning: string, start: number, end: number): void => {
      for (const prefix of follow(from, meaning)) {
        if (prefix.name !== undefined) found.push({ start, end, name: prefix.name });
        if (prefix.next.size > 0) wait(end, prefix, { start, end });
      }
    };

    for (let at = nextStart; at < text.length; at = waiting.size > 0 ? at + 1 : nextStart) {
      const matches = waiting.get(at);
      if (!matches && at !== nextStart) continue;
      waiting.delete(at);
      const char = text.charAt(at);
      const readings = readingsAt(text, at, verbatim);
      readings.push({ length: 1, text: char });
      for (const [prefix, range] of matches ?? []) {
        if (at - range.end > MAX_MARKUP_CHARS) continue;
        if (prefix.isEncoded && ENCODER_SPACING.test(char)) wait(at + 1, prefix, range);
        for (const reading of readings) {
          if (reading.text === "") wait(at + reading.length, prefix, range);
          else advance(prefix, reading.text, range.start, at + reading.length);
        }
      }
      if (at !== nextStart) continue;
      for (const reading of readings) {
        if (reading.text === "") continue;
        advance(this.#plain, reading.text, at, at + reading.length);
        advance(this.#encoded, reading.text, at, at + reading.length);
      }
      nextStart = this.#nextStart(text, at + 1);
    }

    const partial = [...(waiting.get(text.length) ?? [])].map(
      ([{ length, isEncoded }, { start, end }]) => ({ start, end, matched: length, isEncoded }),
    );
    return { found, partial };
  }

  #nextStart(text: string, from: number): number {
    this.#possibleStart.lastIndex = from;
    // Each of its matches is one character long.
    return this.#possibleStart.test(text) ? this.#possibleStart.lastIndex - 1 : text.length;
  }
}

/** Replaces each range by its label. Ranges that overlap get one label, that of the first. */
export function replaceRanges(
  text: string,
  ranges: readonly SecretRange[],
  label: (name: string) => string = (name) => `[${name}]`,
): string {
  if (ranges.length === 0) return text;
  let result = "";
  let at = 0;
  for (const { start, end, name } of ranges.toSorted(
    (a, b) => a.start - b.start || b.end - a.end,
  )) {
    if (start >= at)
      result += text.slice(at, start) + (name === undefined ? REDACTED : label(name));
    at = Math.max(at, end);
  }
  return result + text.slice(at);
}

function insert(root: Prefix, spelling: string): Prefix {
  return spelling.split("").reduce((prefix, unit) => {
    const next = prefix.next.get(unit) ?? newPrefix(prefix.length + 1, root.isEncoded);
    prefix.next.set(unit, next);
    return next;
  }, root);
}

/** The prefixes that `meaning` extends this one to. */
function follow(from: Prefix, meaning: string): Prefix[] {
  if (meaning === ANY_SIGN) {
    return [...from.next].flatMap(([unit, next]) => (SIGN.test(unit) ? [next] : []));
  }
  let prefix: Prefix | undefined = from;
  for (let at = 0; prefix && at < meaning.length; at++)
    prefix = prefix.next.get(meaning.charAt(at));
  return prefix ? [prefix] : [];
}

/** A pattern for the first character of each spelling, if the next two could continue it. */
function startPattern({ next, length, isEncoded }: Prefix): string {
  if (length === CHARS_LOOKED_AHEAD) return "";
  const branches = [...next].map(([unit, child]) => {
    const rest = startPattern(child);
    return escaped(unit) + (length === 0 ? `(?=${rest})` : rest);
  });
  if (length === 0) return branches.join("|");
  // Hex may have a space or a colon after its first byte.
  const spacing = isEncoded && length === 2 ? "|[ :]" : "";
  return `(?:${branches.join("|")}|${READING_START}${spacing}|$)`;
}

function escaped(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
