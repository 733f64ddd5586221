import { eastAsianWidth } from "get-east-asian-width";

/** Made when it is first needed, since its tables are slow to load. */
let segmenter: Intl.Segmenter | undefined;

function graphemesOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter("en", { granularity: "grapheme" });
  return segmenter.segment(text);
}

/** Well-formed text with `\n` for every line ending and no other control character but `\t`. */
export function clean(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085]/g, "\n")
    .replace(/\p{Cs}/gu, "\uFFFD")
    .replace(/[^\P{Cc}\n\t]/gu, "");
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** `index`, or the one before if it lies inside a surrogate pair. */
export function codePointStart(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/** Where the grapheme at `index` starts, given that one starts at `from`. */
export function graphemeStart(text: string, from: number, index: number): number {
  const found = graphemesOf(text.slice(from, index + 2)).containing(index - from);
  return found ? from + found.index : index;
}

/** How many columns `text` takes in a monospace font. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const { segment } of graphemesOf(text)) {
    if (/\p{Emoji_Presentation}|\p{Emoji}\uFE0F/u.test(segment)) width += 2;
    else if (/[^\p{M}\p{Cf}]/u.test(segment)) width += eastAsianWidth(segment.codePointAt(0) ?? 0);
  }
  return width;
}
