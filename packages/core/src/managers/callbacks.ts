import { toFailure } from "../failure.ts";
import type { Logger } from "../logger.ts";

/** Calls somebody else's callback. If it throws or rejects, that is logged and harms nothing. */
export function callSafely(logger: Logger, name: string, call: () => unknown): void {
  const report = (error: unknown): void =>
    logger.warn({ callback: name, error: toFailure(error).message }, "A callback threw");
  try {
    const result = call();
    if (result instanceof Promise) result.catch(report);
  } catch (error) {
    report(error);
  }
}
