import type { Meter, Rebuff } from "./meter.ts";

/** A refusal with less than this share of an allowance in use was about something else. */
const LEAST_PRESSURE = 0.2;

/**
 * Slows the allowance that best explains a refusal, since platforms rarely name it: the one most
 * used, among those that could ask for so long a wait if there are any.
 */
export function blame(meters: readonly Meter[], rebuff: Rebuff): void {
  const { now, waitMs } = rebuff;
  const used = meters.filter((it) => it.pressure(now) >= LEAST_PRESSURE * it.share(now));
  const fitting = used.filter((it) => it.couldAsk(waitMs));
  const [culprit] = (fitting.length > 0 ? fitting : used).toSorted(
    (a, b) => b.pressure(now) - a.pressure(now),
  );
  if (!culprit) return;
  culprit.slowDown(rebuff);
  // A longer allowance is likely to be tight as well, and finding that out costs a long silence.
  for (const meter of meters) if (meter.limit.perMs > culprit.limit.perMs) meter.beware(now);
}
