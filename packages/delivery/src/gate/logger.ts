import type { LogFields, Logger } from "@underway/core";
import { Redactor, type Secrets } from "./secrets.ts";
import { cleanText, cleanValue } from "./values.ts";

/** The exit gate for logs: the same logger, with secrets taken out of its fields and messages. */
export function redactingLogger(logger: Logger, secrets: Secrets): Logger {
  const redactor = new Redactor(secrets);
  const at =
    (level: keyof Logger) =>
    (fields: LogFields, message: string): void => {
      const cleaned = Object.entries(fields).map(
        ([key, value]) => cleanValue({ [key]: value }, redactor) as LogFields | string,
      );
      const readable = cleaned.filter((field) => typeof field === "object");
      logger[level](Object.assign({}, ...readable) as LogFields, cleanText(message, redactor));
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
