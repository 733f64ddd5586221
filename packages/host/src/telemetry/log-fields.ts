import type { LogFields, Logger } from "@underway/core";

/** A logger that adds the same fields to every line. */
export function withFields(logger: Logger, shared: LogFields): Logger {
  const at =
    (level: keyof Logger): Logger[keyof Logger] =>
    (fields, message) =>
      logger[level]({ ...shared, ...fields }, message);
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
