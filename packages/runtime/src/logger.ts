import type { Logger } from "@underway/core";
import { destination, pino, stdTimeFunctions } from "pino";
import { UsageError } from "./program.ts";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

const STDERR = 2;

/**
 * Logs to stderr: readable lines on a terminal, JSON lines anywhere else. Without a `level` it
 * takes `UNDERWAY_LOG_LEVEL`, and then `fallback`.
 */
export async function createLogger(level?: string, fallback = "info"): Promise<Logger> {
  const chosen = (level ?? (process.env.UNDERWAY_LOG_LEVEL || fallback)).toLowerCase();
  if (!LOG_LEVELS.some((known) => known === chosen)) {
    throw new UsageError(`"${chosen}" is not a log level. Use one of ${LOG_LEVELS.join(", ")}.`);
  }
  // Written at once, so that the line that explains an exit is never lost to it.
  const stream = process.stderr.isTTY
    ? (await import("pino-pretty")).default({ destination: STDERR, sync: true, singleLine: true })
    : destination({ dest: STDERR, sync: true });
  return pino<never>(
    {
      level: chosen,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    stream,
  );
}
