import type { Logger } from "@underway/core";
import { shortenByWords } from "../tools/words.ts";
import { MAX_LOGGED_LINES_PER_MINUTE, MAX_QUOTED_CHARS } from "./limits.ts";

/** Logs what a server says, which may be a flood. */
export function serverLog(server: string, logger: Logger): (line: string, message: string) => void {
  let minuteEndsAt = 0;
  let count = 0;
  return (line, message) => {
    if (line.trim() === "") return;
    if (performance.now() >= minuteEndsAt) {
      minuteEndsAt = performance.now() + 60_000;
      count = 0;
    }
    if (++count <= MAX_LOGGED_LINES_PER_MINUTE) {
      logger.info({ server, line: shortenByWords(line, MAX_QUOTED_CHARS).trimEnd() }, message);
    } else if (count === MAX_LOGGED_LINES_PER_MINUTE + 1) {
      logger.info({ server }, "The rest of this minute's output of an MCP server is not logged");
    }
  };
}

/** An error's own words. For `fetch`, the useful part is the code of its cause. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return "no reason was given";
  const { cause, message } = error;
  const code = cause instanceof Error && "code" in cause ? ` (${String(cause.code)})` : "";
  const status = "status" in error && typeof error.status === "number" ? error.status : undefined;
  return `${status ? `HTTP ${status}: ` : ""}${shortenByWords(message, MAX_QUOTED_CHARS)}${code}`;
}
