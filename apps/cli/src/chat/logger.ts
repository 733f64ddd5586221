import type { LogFields, Logger } from "@underway/core";

const LEVELS = ["debug", "info", "warn", "error", "silent"];

/** A logger at the level of `like`, which hands each entry to `write` as one readable line. */
export function lineLogger(like: Logger, write: (line: string) => void): Logger {
  const lowest = "level" in like ? LEVELS.indexOf(String(like.level)) : 0;
  // A stack would push the conversation off the screen, so only `debug` shows one.
  const brief = (key: string, value: unknown): unknown =>
    key === "stack" && lowest > 0 ? undefined : value;
  const at =
    (level: keyof Logger) =>
    (fields: LogFields, message: string): void => {
      if (LEVELS.indexOf(level) < lowest) return;
      const details = Object.keys(fields).length > 0 ? ` ${JSON.stringify(fields, brief)}` : "";
      write(`${level.toUpperCase()}: ${message}${details}`);
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
