import { follow, insert, newPrefix, type Prefix } from "./prefixes.ts";
import { readingsAt } from "./readings.ts";
import { spellingsOf } from "./spellings.ts";
import { StartFinder } from "./starts.ts";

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

/** The matches that have reached one offset: for each prefix, the earliest text that spells it. */
type Matches = Map<Prefix, SecretRange>;

/** Between two characters of a secret. It bounds how much of a growing text is read again. */
const MAX_MARKUP_CHARS = 1000;
const NOTHING: SecretSearch = { found: [], partial: [] };
/** Encoders wrap their lines and group their digits. */
const ENCODER_SPACING = /[\s:]/;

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
  readonly #starts: StartFinder;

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
    this.#starts = new StartFinder([this.#plain, this.#encoded]);
  }

  /** The text with each whole secret replaced. */
  mask(text: string, { label, verbatim }: MaskOptions = {}): string {
    return replaceRanges(text, this.search(text, verbatim).found, label);
  }

  search(text: string, verbatim = false): SecretSearch {
    let nextStart = this.spellings.length === 0 ? text.length : this.#starts.next(text, 0);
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
      nextStart = this.#starts.next(text, at + 1);
    }

    const partial = [...(waiting.get(text.length) ?? [])].map(
      ([{ length, isEncoded }, { start, end }]) => ({ start, end, matched: length, isEncoded }),
    );
    return { found, partial };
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
