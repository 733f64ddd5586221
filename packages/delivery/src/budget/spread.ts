/** The share of a short window's previews that need not be spaced out. It is enough for a short answer. */
const SHORT_WINDOW_BURST = 0.2;
/** Most answers are over well within a window of this length, so an even pace would leave it unused. */
const LONG_WINDOW_MS = 60_000;
/** In a long window, previews begin this many times faster than the even pace, and then go as much slower. */
const SWING = 2.2;
/** What that should come to for each of several runs: a turn this often at first, and later. */
const TURN_MS = { first: 4800, later: 24_000 };

/** The part of a window that previews may use. */
export interface Window {
  readonly calls: number;
  readonly perMs: number;
  /** How many runs take turns in it, and for how long there has been any. */
  readonly runs: number;
  readonly busyMs: number;
}

/** How previews are spaced: `early` of them may come ahead of a pace of one in `gapMs`. */
export function spacing(window: Window): { early: number; gapMs: number } {
  const { calls, perMs, runs, busyMs } = window;
  if (!isFrontLoaded(window)) {
    const early = Math.ceil(calls * SHORT_WINDOW_BURST) - 1;
    return { early, gapMs: perMs / (calls - early) };
  }
  const evenMs = perMs / calls;
  const quickMs = Math.min(evenMs / SWING, TURN_MS.first / runs);
  return busyMs < perMs ? { early: 1, gapMs: quickMs } : { early: 0, gapMs: evenMs };
}

/**
 * The earliest time for a preview that leaves enough calls to go on at the slowest pace until the
 * window frees more. If too few are left for that, they are spaced evenly.
 */
export function affordableAt(window: Window, spentAt: readonly number[]): number {
  if (!isFrontLoaded(window)) return 0;
  const { calls, perMs, runs } = window;
  const slowestMs = Math.min((perMs / calls) * SWING, TURN_MS.later / runs);
  const last = spentAt.at(-1) ?? 0;
  return spentAt.reduce((earliest, at, index) => {
    const freedAt = at + perMs;
    const left = Math.max(0, calls - (spentAt.length - index));
    const evenly = last + (freedAt - last) / (left + 1);
    return Math.max(earliest, Math.min(freedAt - left * slowestMs, evenly));
  }, 0);
}

function isFrontLoaded({ perMs, runs }: Window): boolean {
  return perMs >= LONG_WINDOW_MS && runs > 0;
}
