import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 20;

/** Resolves to whether the condition came true in time. */
export async function until(
  condition: () => boolean | Promise<boolean>,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (!(await condition())) {
    if (Date.now() > deadline) return false;
    await sleep(POLL_MS, undefined, { signal });
  }
  return true;
}
