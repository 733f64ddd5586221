/** The structured data of one log line. */
export type LogFields = Readonly<Record<string, unknown>>;

/** Where Underway logs. A pino logger fits as it is: fields come first, and the message second. */
export interface Logger {
  /** Detail for finding a fault. Only this level has what people write. */
  debug(fields: LogFields, message: string): void;
  /** Normal events, such as an account starting. */
  info(fields: LogFields, message: string): void;
  /** Something went wrong, and work goes on. */
  warn(fields: LogFields, message: string): void;
  /** Something failed, and may need a person. */
  error(fields: LogFields, message: string): void;
}

function ignore(): void {}

/** Logs nothing. Pass it in tests, or spread it to write a logger with only some levels. */
export const silentLogger: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** Warnings and errors on the console: the default wherever a caller gives no logger. */
export const consoleLogger: Logger = {
  ...silentLogger,
  warn: (fields, message) => console.warn(`underway: ${message}`, fields),
  error: (fields, message) => console.error(`underway: ${message}`, fields),
};
