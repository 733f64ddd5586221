export type LogFields = Readonly<Record<string, unknown>>;

/** Fields first and the message second, so that a pino logger fits as it is. */
export interface Logger {
  debug(fields: LogFields, message: string): void;
  info(fields: LogFields, message: string): void;
  warn(fields: LogFields, message: string): void;
  error(fields: LogFields, message: string): void;
}

function ignore(): void {}

export const silentLogger: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** Warnings and errors on the console: the default wherever a caller gives no logger. */
export const consoleLogger: Logger = {
  ...silentLogger,
  warn: (fields, message) => console.warn(`underway: ${message}`, fields),
  error: (fields, message) => console.error(`underway: ${message}`, fields),
};
