import type { StreamResponse } from "@a2a-js/sdk";
import { ConnectionLost, failureOf, isPassing } from "./errors.ts";
import { QUIET_AFTER_MESSAGE_MS, RECONNECT_DELAYS_MS } from "./limits.ts";

/** Rejects if the signal is aborted first. */
export type Sleep = (ms: number, signal: AbortSignal) => Promise<void>;

/** Makes a request that changes nothing, again and again while the server cannot be reached. */
export async function retrying<Result>(
  request: () => Promise<Result>,
  sleep: Sleep,
  signal: AbortSignal,
): Promise<Result> {
  for (let attempt = 0; ; attempt += 1) {
    try {
      return await request();
    } catch (error) {
      if (!isPassing(error)) throw error;
      const delayMs = RECONNECT_DELAYS_MS[attempt];
      if (delayMs === undefined) {
        throw new ConnectionLost(`The task could not be reached. ${failureOf(error).message}`);
      }
      await sleep(delayMs, signal);
    }
  }
}

/**
 * Ends a stream that falls silent after a bare message. Some servers send several messages, and
 * some hold the stream open after the last. The caller must then abort the request.
 */
export async function* untilQuiet(
  responses: AsyncIterable<StreamResponse>,
  sleep: Sleep,
): AsyncIterable<StreamResponse> {
  const iterator = responses[Symbol.asyncIterator]();
  let next: IteratorResult<StreamResponse> | void = await iterator.next();
  try {
    while (next && !next.done) {
      yield next.value;
      const timer = new AbortController();
      const quiet: Promise<void>[] =
        next.value.payload?.$case === "message"
          ? [sleep(QUIET_AFTER_MESSAGE_MS, timer.signal)]
          : [];
      next = await Promise.race([iterator.next(), ...quiet]).finally(() => timer.abort());
    }
  } finally {
    // After a silence this would wait behind the read that is still open.
    if (next) await iterator.return?.();
  }
}
