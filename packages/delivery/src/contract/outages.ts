import type { Logger } from "@underway/core";

/** Logs when an outage begins and ends, however often it is told of either. */
export interface OutageLog {
  /** With no `cause` the platform may only be recycling the connection, which needs no warning. */
  down(cause?: string): void;
  up(): void;
}

/** For a channel whose SDK reconnects without a word. */
export function outageLog(platform: string, logger: Logger): OutageLog {
  let state: "up" | "dropped" | "failing" = "up";
  return {
    down(cause) {
      if (cause !== undefined && state !== "failing") {
        state = "failing";
        logger.warn({ cause }, `${platform} cannot be reached. Still trying`);
      } else if (state === "up") {
        state = "dropped";
        logger.info({}, `The connection to ${platform} dropped. Reconnecting`);
      }
    },
    up() {
      if (state !== "up") logger.info({}, `The connection to ${platform} is back`);
      state = "up";
    },
  };
}
