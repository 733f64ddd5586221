/** One result of checking a set-up, as `underway doctor` prints it. */
export interface Finding {
  /** A `warning` makes the bot poorer, and a `failure` must be put right before it runs. */
  readonly level: "ok" | "warning" | "failure";
  readonly message: string;
  /** What to change. Any level but `ok` needs it, unless the message says so itself. */
  readonly fix?: string;
}
