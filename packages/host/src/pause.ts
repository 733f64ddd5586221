import { type SchedulerLike, timer } from "rxjs";
import { untilAborted } from "./until-aborted.ts";

/** Resolves after `ms`, or as soon as `signal` has aborted. */
export async function pause(
  ms: number,
  scheduler: SchedulerLike,
  signal: AbortSignal,
): Promise<void> {
  await untilAborted(timer(ms, scheduler), signal);
}
