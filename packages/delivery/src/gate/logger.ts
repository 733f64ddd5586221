import type { LogFields, Logger } from "@underway/core";
import { Redactor, type Secrets } from "./secrets.ts";
import { cleanText, cleanValue, NOT_JSON } from "./values.ts";

/** The exit gate for logs: the same logger, with secrets taken out of its fields and messages. */
export function redactingLogger(logger: Logger, secrets: Secrets | (() => Secrets)): Logger {
  const redactor = new Redactor(secrets);
  const at =
    (level: keyof Logger) =>
    (fields: LogFields, message: string): void => {
      // Field by field, so that one that is not JSON does not take the others with it.
      const cleaned = Object.entries(fields).flatMap(([key, value]) => {
        const field = cleanValue({ [key]: value }, redactor);
        return Object.entries(field === NOT_JSON ? { [key]: field } : (field as LogFields));
      });
      logger[level](Object.fromEntries(cleaned), cleanText(message, redactor));
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
