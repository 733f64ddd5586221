// Pieces of Markdown's syntax, for a channel that writes it.

/** Chinese and Japanese go on after an address without a space, so their punctuation ends one. */
const URL_CHARACTER = /[^\s<>"`()（）。，、！？；：「」『』【】《》“”]/u.source;
/** Brackets count only where they pair up, and the punctuation that follows is left out. */
const BARE_URL = new RegExp(
  String.raw`(https?://(?:${URL_CHARACTER}|\(${URL_CHARACTER}*\))+(?<![.,:;!?'’*~|\]\\]))`,
  "u",
);

/** Cuts prose at its web addresses, which are the parts at odd indexes. */
export function splitAtUrls(text: string): string[] {
  return text.split(BARE_URL);
}

/** A run of backticks that is longer than any in `text`. */
export function fenceFor(text: string, atLeast: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), atLeast));
}

/** The text as inline code, whatever backticks it holds. */
export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}
