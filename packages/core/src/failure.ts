/** The kinds of failure that have a wording of their own in the chat. */
const FAILURE_KINDS = [
  "unreachable",
  "auth",
  "rate_limit",
  "provider",
  "timeout",
  "crashed",
  "protocol",
  "limit",
  "internal",
] as const;

/**
 * Why a run failed, which picks the wording in the chat. The error's message goes only to the log.
 *
 * - `unreachable`: the model or remote agent could not be reached.
 * - `auth`: it refused the credentials.
 * - `rate_limit`: it is limiting requests, or the quota is used up.
 * - `provider`: it answered with some other error.
 * - `timeout`: it took too long.
 * - `crashed`: the agent's process could not start, or died.
 * - `protocol`: the agent's output was not in the form that its protocol asks for.
 * - `limit`: the run passed a limit on size or count.
 * - `internal`: anything else.
 */
export type FailureKind = (typeof FAILURE_KINDS)[number];

/** Why a run or a tool call failed. */
export interface Failure {
  /** The cause, in words. */
  readonly message: string;
  /** A `FailureKind`. Any other is shown as `internal`. */
  readonly kind?: string;
}

/** Throw it from an agent to choose how the failure is worded in the chat. */
export class AgentError extends Error {
  /** Picks the wording in the chat. The message goes only to the log. */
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

/**
 * The kind of a failure, which unlike its message is safe to show. An unknown kind is `internal`.
 */
export function kindOfFailure(error: unknown): FailureKind {
  const { kind } = toFailure(error);
  return FAILURE_KINDS.find((known) => known === kind) ?? "internal";
}
