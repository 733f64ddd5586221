import type { Pair } from "./ledger.ts";

/** Previews start brisk, and each one lengthens the pause, so a long run is no flood. */
const PREVIEW_PAUSE_MS = { least: 300, perWrite: 25, most: 5000 };

/** How long a message is left alone between previews, once the run has made so many. */
export function pauseAfter(previews: number): number {
  const { least, perWrite, most } = PREVIEW_PAUSE_MS;
  return Math.min(most, Math.max(least, previews * perWrite));
}

/** How many calls to keep for the end. An answer that has outgrown a message may do so again. */
export function finalCalls(pairs: readonly Pair[]): number {
  return pairs.filter(({ wanted }) => wanted.role === "answer").length > 1 ? 2 : 1;
}
