/** One result of checking a set-up, as `underway doctor` prints it. */
export interface Finding {
  /** With a `warning` the bot works less well. A `failure` must be fixed before it can run. */
  readonly level: "ok" | "warning" | "failure";
  /** What was found, in one line. */
  readonly message: string;
  /** What to change. Any level but `ok` needs it, unless the message says so itself. */
  readonly fix?: string;
}
