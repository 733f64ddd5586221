const TICK_MS = 5;

let lastTickAt: number | undefined;
let longestMs = 0;

/** Watches the event loop from now on. The work under way counts, unlike with `monitorEventLoopDelay`. */
export function watchForBlocks(): void {
  lastTickAt = performance.now();
  setInterval(longestBlockMs, TICK_MS).unref();
}

/** The longest that the event loop has gone without a turn, since it was first watched. */
export function longestBlockMs(): number {
  if (lastTickAt === undefined) return NaN;
  const now = performance.now();
  longestMs = Math.max(longestMs, now - lastTickAt);
  lastTickAt = now;
  return longestMs;
}
