/**
 * The kinds of failure that have a wording of their own in the chat. A run's `error.kind` may be
 * any string; others are shown as `internal`. The error's message goes only to the log.
 */
const FAILURE_KINDS = [
  /** The model or remote agent could not be reached. */
  "unreachable",
  /** It refused the credentials. */
  "auth",
  /** It is rate-limiting us, or out of quota. */
  "rate_limit",
  /** It answered with some other error. */
  "provider",
  "timeout",
  /** The agent's process could not start, or died. */
  "crashed",
  /** The agent's output was not in the form that its protocol asks for. */
  "protocol",
  /** The run passed a limit on size or count. */
  "limit",
  "internal",
] as const;

export type FailureKind = (typeof FAILURE_KINDS)[number];

export interface Failure {
  readonly message: string;
  readonly kind?: string;
}

/** Throw it from an agent to choose how the failure is worded in the chat. */
export class AgentError extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Reads an event's `error`, or anything that was thrown. A thrown error may carry a `kind`. */
export function toFailure(error: unknown): Failure {
  if (typeof error !== "object" || error === null) return { message: String(error) };
  const message = "message" in error ? String(error.message) : "An error with no message";
  return "kind" in error && typeof error.kind === "string"
    ? { message, kind: error.kind }
    : { message };
}

/** All of a failure that may be told outside the log. A kind that is not one of ours is `internal`. */
export function kindOfFailure(error: unknown): FailureKind {
  const { kind } = toFailure(error);
  return FAILURE_KINDS.find((known) => known === kind) ?? "internal";
}
