/** Why a write is wanted, from the highest priority to the lowest. `first` is a first sign of life. */
export type Priority =
  | "prompt"
  | "answer"
  | "first"
  | "preview"
  | "status"
  | "cleanup"
  | "typing"
  | "reaction";

/**
 * Writes that somebody waits for go strictly in order of `rank`. The others share the last rank,
 * and go by their waiting time minus a handicap, so that none of them starves.
 */
const ORDER: Readonly<Record<Priority, { rank: number; handicapMs: number }>> = {
  prompt: { rank: 0, handicapMs: 0 },
  answer: { rank: 1, handicapMs: 0 },
  first: { rank: 2, handicapMs: 0 },
  preview: { rank: 3, handicapMs: 0 },
  status: { rank: 3, handicapMs: 500 },
  cleanup: { rank: 3, handicapMs: 1000 },
  typing: { rank: 3, handicapMs: 10_000 },
  reaction: { rank: 3, handicapMs: 10_000 },
};

export interface Ranked {
  readonly priority: Priority;
  /** When the reader began to wait for this. */
  readonly since: number;
}

export function byPriority(a: Ranked, b: Ranked): number {
  const [x, y] = [ORDER[a.priority], ORDER[b.priority]];
  return x.rank - y.rank || a.since + x.handicapMs - (b.since + y.handicapMs);
}
