import type { Prefix } from "./prefixes.ts";
import { hasReadings } from "./readings.ts";

const ASCII_CODES = 128;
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
const ASCII_KINDS = Array.from({ length: ASCII_CODES }, (_, code) => {
  const char = String.fromCharCode(code);
  if (/[ \t\r\n:*_~`|>[]/.test(char)) return "passed over";
  return hasReadings(char, 0) ? "anything" : "itself";
});

/** Skips the text where no secret can begin, which is nearly all of it. */
export class StartFinder {
  readonly #roots: readonly Prefix[];
  /** What each UTF-16 unit may begin. */
  readonly #begins = new Uint8Array(2 ** 16);
  /** The pairs of ASCII characters that begin no spelling, whatever follows them. */
  readonly #isHarmless = new Uint8Array(ASCII_CODES ** 2).fill(1);

  constructor(roots: readonly Prefix[]) {
    this.#roots = roots;
    for (const [unit, prefix] of roots.flatMap(({ next }) => [...next])) {
      const first = unit.charCodeAt(0);
      this.#begins[first] = SPELLING;
      for (let second = 0; first < ASCII_CODES && second < ASCII_CODES; second++) {
        const mayBegin =
          prefix.name !== undefined ||
          prefix.next.has(String.fromCharCode(second)) ||
          ASCII_KINDS[second] !== "itself";
        if (mayBegin) this.#isHarmless[first * ASCII_CODES + second] = 0;
      }
    }
    for (const [first, last] of ESCAPE_CODES) this.#begins.fill(ESCAPE, first, last + 1);
  }

  /** The first offset from `from` on at which a secret may begin, or the text's length. */
  next(text: string, from: number): number {
    const begins = this.#begins;
    for (let at = from; at < text.length; at++) {
      const first = text.charCodeAt(at);
      const kind = begins[first];
      if (kind === 0) continue;
      if (kind === ESCAPE && startsEscape(text, at)) return at;
      const second = at + 1 < text.length ? text.charCodeAt(at + 1) : ASCII_CODES;
      const isAscii = first < ASCII_CODES && second < ASCII_CODES;
      if (isAscii && this.#isHarmless[first * ASCII_CODES + second]) continue;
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
