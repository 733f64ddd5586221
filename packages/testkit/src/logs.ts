import type { Logger } from "@underway/core";

/** One line of the log: its level and message, and its fields beside them. */
export type LogLine = Readonly<Record<string, unknown>>;

/** A logger that keeps what it is told, for a test to read. */
export function recorder(): { readonly logs: LogLine[]; readonly logger: Logger } {
  const logs: LogLine[] = [];
  const at =
    (level: string) =>
    (fields: object, message: string): void =>
      void logs.push({ level, message, ...fields });
  return {
    logs,
    logger: { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") },
  };
}
