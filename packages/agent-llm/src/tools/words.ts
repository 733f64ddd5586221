const WORD_ENDS = ["\n", "\r", "\t", " ", '"'];

/** The start of a text, without the last word, which may go on. */
export function wholeWords(start: string): string {
  return start.slice(0, Math.max(...WORD_ENDS.map((it) => start.lastIndexOf(it))) + 1);
}

export function shortenByWords(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${wholeWords(text.slice(0, maxChars))}…`;
}
