import type { Logger } from "@underway/core";

/** A timer that throws may do so a thousand times a second. */
const MAX_LOGGED_PER_MINUTE = 100;
const MINUTE_MS = 60_000;

/**
 * Logs uncaught exceptions and unhandled rejections, which would otherwise end the process. A module
 * agent shares the process, and a fault in one of its timers or listeners must not end every run.
 *
 * @param log Must redact secrets.
 * @returns A function that gives the errors back to Node.
 */
export function logUncaught(log: Logger): () => void {
  let minuteEndsAt = 0;
  let count = 0;
  function report(error: unknown, message: string): void {
    if (performance.now() >= minuteEndsAt) {
      minuteEndsAt = performance.now() + MINUTE_MS;
      count = 0;
    }
    count += 1;
    try {
      const stack = error instanceof Error ? error.stack : undefined;
      if (count <= MAX_LOGGED_PER_MINUTE) log.error({ error, stack }, message);
      if (count === MAX_LOGGED_PER_MINUTE)
        log.warn({}, "No more uncaught errors are logged this minute");
    } catch {
      // Node ends the process if this handler throws, as a caller's own logger might.
    }
  }
  const onException = (error: unknown): void => report(error, "An error was not caught");
  const onRejection = (error: unknown): void => report(error, "A promise was left to reject");
  process.on("uncaughtException", onException).on("unhandledRejection", onRejection);
  return () => process.off("uncaughtException", onException).off("unhandledRejection", onRejection);
}
