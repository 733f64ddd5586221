import type { Platform } from "./platforms.ts";

/** Long enough for a socket to come back, or a pause between attempts to end. */
export const QUIET_MS = 8000;

/** Whether no platform has had a call for `QUIET_MS`. */
export function isQuiet(platforms: readonly Platform[]): boolean {
  return platforms.every(
    ({ simulator }) => Date.now() - (simulator.calls.at(-1)?.at ?? 0) >= QUIET_MS,
  );
}
