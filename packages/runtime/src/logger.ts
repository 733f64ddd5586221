import type { Logger } from "@underway/core";
import { pino, stdTimeFunctions } from "pino";
import { UsageError } from "./program.ts";
import { stderrDestination } from "./stderr.ts";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/**
 * Logs to stderr: readable lines on a terminal, JSON lines anywhere else. Without a `level` it
 * takes `UNDERWAY_LOG_LEVEL`, and then `fallback`. Logging never throws: a line that cannot be
 * written is dropped, and the log says how many were once it can be written again.
 */
export async function createLogger(level?: string, fallback = "info"): Promise<Logger> {
  const chosen = (level ?? (process.env.UNDERWAY_LOG_LEVEL || fallback)).toLowerCase();
  if (!LOG_LEVELS.some((known) => known === chosen)) {
    throw new UsageError(`"${chosen}" is not a log level. Use one of ${LOG_LEVELS.join(", ")}.`);
  }
  const stream = stderrDestination({
    format: process.stderr.isTTY
      ? (await import("pino-pretty")).prettyFactory({ singleLine: true })
      : (line) => line,
    onRecovery: (lost) => logger.error(lost, "Part of the log could not be written"),
  });
  const logger: Logger = pino<never>(
    {
      level: chosen,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    stream,
  );
  return logger;
}
