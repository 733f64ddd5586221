/** The length of a text as all three platforms count it. */
export function codePoints(text: string): number {
  return Array.from(text).length;
}
