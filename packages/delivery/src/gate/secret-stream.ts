import {
  MIN_SECRET_CHARS,
  type PartialSecret,
  replaceRanges,
  type SecretMasker,
  type SecretRange,
} from "@underway/core/internal";
import { continues, extend, START } from "./cleaned-start.ts";
import { endsInCredential, redactCredentials, withoutUnfinishedCredential } from "./credentials.ts";

/** Fewer characters of a secret give nothing away, and many an ordinary word ends with them. */
const MIN_TELLING_CHARS = 4;

export interface Redacted {
  readonly text: string;
  /** The rest of a finished text. It is safe to show unless the next text makes a secret of it. */
  readonly undecided: string;
  /** The end that may begin a secret. The next text's stream is given it. */
  readonly carry: string;
  /** Whether this text continues a secret that the text before it began. */
  readonly continuesSecret: "yes" | "no" | "maybe";
}

/** Redacts one growing text. Each call reads only what is not cleaned for good yet. */
export class SecretStream {
  /** The `carry` of the text before this one, so that a secret split between the two is found. */
  readonly carried: string;
  readonly #masker: Pick<SecretMasker, "search">;
  #done = START;
  #completedCarried = false;

  constructor(masker: Pick<SecretMasker, "search">, carried: string) {
    this.#masker = masker;
    this.carried = carried;
  }

  redact(source: string, growing: boolean): Redacted {
    if (!continues(source, this.#done)) this.#done = START;
    const isFirst = this.#done === START;
    const before = isFirst ? this.carried : "";
    const text = before + source.slice(this.#done.source.length);
    const { found, partial } = this.#masker.search(text);
    const startsBefore = ({ start }: SecretRange): boolean => start < before.length;
    // In finished text a few matching characters are chance, and more are a secret cut short.
    const cutShort = partial.filter(({ matched }) => matched >= MIN_SECRET_CHARS);
    const ranges = growing ? found : [...found, ...cutShort];
    const redact = (from: number, to: number): string =>
      redactCredentials(replaceRanges(text.slice(from, to), clip(ranges, from, to)));
    if (isFirst)
      this.#completedCarried = ranges.some((it) => startsBefore(it) && it.end > before.length);

    let from = before.length;
    const open = firstStart(partial, text);
    const gap = lastGap(text, open, found);
    if (gap > from && !endsInCredential(text.slice(from, gap + 1))) {
      const fresh = text.slice(from, gap);
      this.#done = extend(this.#done, source, fresh, redact(from, gap), text.charAt(gap));
      from = gap;
    }

    const held = partial.filter((it) => isHeld(it, text, growing));
    const to = Math.max(from, firstStart(held, text));
    // Held text that overlaps a secret is redacted with it.
    const isWhole = !growing && ranges.some(({ end }) => end > to);
    const shown = redact(from, isWhole ? text.length : to);
    const isOpen = partial.some(startsBefore) ? "maybe" : "no";
    return {
      text: this.#done.text + (growing ? withoutUnfinishedCredential(shown) : shown),
      undecided: growing || isWhole ? "" : text.slice(to),
      carry: open < text.length ? `${text.slice(open).trimEnd()}\n` : "",
      continuesSecret: this.#completedCarried ? "yes" : isOpen,
    };
  }
}

/** While a word is being written, even its first letter is held back if a secret starts with it. */
function isHeld(
  { start, matched, isEncoded }: PartialSecret,
  text: string,
  growing: boolean,
): boolean {
  if (matched >= MIN_TELLING_CHARS) return true;
  return (
    growing && !isEncoded && (text.length - start === matched || !/\s/.test(text.slice(start)))
  );
}

function firstStart(ranges: readonly SecretRange[], text: string): number {
  return ranges.reduce((first, { start }) => Math.min(first, start), text.length);
}

/** The offset of the last white space before `limit` that is in no secret, or -1. */
function lastGap(text: string, limit: number, secrets: readonly SecretRange[]): number {
  const gapBefore = (offset: number): number => {
    let at = offset - 1;
    while (at >= 0 && text[at] !== " " && text[at] !== "\n") at -= 1;
    return at;
  };
  return secrets
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (gap, { start, end }) => (start <= gap && gap < end ? gapBefore(start) : gap),
      gapBefore(limit),
    );
}

/** The parts of the ranges between two offsets, counted from the first. */
function clip(ranges: readonly SecretRange[], from: number, to: number): SecretRange[] {
  return ranges
    .map(({ start, end, name }) => ({
      start: Math.max(start, from) - from,
      end: Math.min(end, to) - from,
      name,
    }))
    .filter(({ start, end }) => start < end);
}
