import { asyncScheduler, firstValueFrom, type SchedulerLike, timer } from "rxjs";
import type { Refusal } from "../contract/errors.ts";
import { waitAfter } from "./attempt.ts";

/** Intake and a shutdown wait for the attempts, so they are few and close together. */
const MAX_ATTEMPTS = 4;
const MAX_WAIT_MS = 5000;

/**
 * Makes a read that a channel needs in order to understand a message, and repeats it through a short fault.
 * It rejects with the last error. Writes go through the budget, and never through this.
 */
export async function readWithRetries<Result>(
  read: () => Promise<Result>,
  classify: (error: unknown) => Refusal,
  scheduler: SchedulerLike = asyncScheduler,
): Promise<Result> {
  for (let attempts = 1; ; attempts += 1) {
    try {
      return await read();
    } catch (error) {
      const waitMs = waitAfter(classify(error), attempts);
      if (attempts === MAX_ATTEMPTS || waitMs > MAX_WAIT_MS) throw error;
      await firstValueFrom(timer(waitMs, scheduler));
    }
  }
}
