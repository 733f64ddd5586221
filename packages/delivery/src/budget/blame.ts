import type { Meter, RateLimitHit } from "./meter.ts";

/** An allowance that is used less than this is not blamed for a 429. */
const LEAST_PRESSURE = 0.2;

/**
 * Slows the allowance that best explains a 429, since platforms rarely name it. That is the most used
 * one, with preference for those whose period is long enough to explain the wait.
 */
export function blame(meters: readonly Meter[], hit: RateLimitHit): void {
  const { now, waitMs } = hit;
  const used = meters.filter((it) => it.pressure(now) >= LEAST_PRESSURE * it.share(now));
  const fitting = used.filter((it) => it.couldExplain(waitMs));
  const [culprit] = (fitting.length > 0 ? fitting : used).toSorted(
    (a, b) => b.pressure(now) - a.pressure(now),
  );
  if (!culprit) return;
  culprit.slowDown(hit);
  // A longer allowance is likely to be tight as well, and exceeding it would cost a long wait.
  for (const meter of meters)
    if (meter.limit.perMs > culprit.limit.perMs) meter.slowDownInAdvance(now);
}
