import type { Prefix } from "./prefixes.ts";
import { hasReadings } from "./readings.ts";

const CHARS_LOOKED_AHEAD = 4;
/** A longer stretch of markup is not looked beyond. */
const MAX_PASSED_OVER = 32;

/** Matches wherever a reading that can begin a secret starts. */
const ESCAPE_START = /%[\da-fA-F]|&[#a-zA-Z]|\\[ux]|[\uff01-\uff5e\ud835]/y;
/** The codes of the first characters of those, as ranges. */
const ESCAPE_CODES = [
  [0x25, 0x26],
  [0x5c, 0x5c],
  [0xff_01, 0xff_5e],
  [0xd8_35, 0xd8_35],
] as const;
const [SPELLING, ESCAPE] = [1, 2];

/** What each ASCII character can be read as besides itself: nothing else, at most a space, or anything. */
const ASCII_KINDS = Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (/[ \t\r\n:*_~`|>[]/.test(char)) return "passed over";
  return hasReadings(char, 0) ? "anything" : "itself";
});

/** Skips the text where no secret can begin, which is nearly all of it. */
export class StartFinder {
  readonly #roots: readonly Prefix[];
  /** What each UTF-16 unit may begin. */
  readonly #begins = new Uint8Array(2 ** 16);

  constructor(roots: readonly Prefix[]) {
    this.#roots = roots;
    for (const { next } of roots)
      for (const unit of next.keys()) this.#begins[unit.charCodeAt(0)] = SPELLING;
    for (const [first, last] of ESCAPE_CODES) this.#begins.fill(ESCAPE, first, last + 1);
  }

  /** The first offset from `from` on at which a secret may begin, or the text's length. */
  next(text: string, from: number): number {
    const begins = this.#begins;
    for (let at = from; at < text.length; at++) {
      const kind = begins[text.charCodeAt(at)];
      if (kind === 0) continue;
      if (kind === ESCAPE && startsEscape(text, at)) return at;
      for (const root of this.#roots) {
        const prefix = root.next.get(text.charAt(at));
        if (prefix && mayContinue(prefix, text, at + 1)) return at;
      }
    }
    return text.length;
  }
}

function startsEscape(text: string, at: number): boolean {
  ESCAPE_START.lastIndex = at;
  return ESCAPE_START.test(text);
}

/** It is false only if no reading of the text from `from` on continues the prefix. */
function mayContinue(prefix: Prefix, text: string, from: number): boolean {
  if (prefix.length === CHARS_LOOKED_AHEAD || prefix.name !== undefined) return true;
  const end = Math.min(text.length, from + MAX_PASSED_OVER);
  for (let at = from; at < end; at++) {
    const next = prefix.next.get(text.charAt(at));
    if (next && mayContinue(next, text, at + 1)) return true;
    const kind = ASCII_KINDS[text.charCodeAt(at)];
    if (kind !== "passed over") return kind !== "itself";
    // Hex may have a space or a colon after each byte.
    const mayBeSpaced = prefix.isEncoded && prefix.length > 1;
    if (at === from && !mayBeSpaced && !hasReadings(text, at)) return false;
    // A line break may be read as a space.
    if (prefix.next.has(" ")) return true;
  }
  return true;
}
