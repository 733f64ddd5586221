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
 * Why a run failed, which picks the wording in the chat. The error's message goes to the log,
 * and to approvers under Details.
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

export const HINTS = [
  "denied",
  "start_over",
  "no_credit",
  "too_long",
  "unknown_model",
  "unsupported_file",
  "cut_off",
  "raw_tool_call",
] as const;

/**
 * What the reader is told to do after a run. More may be added, so do not switch on it exhaustively.
 *
 * - `denied`: the run ended because a call was denied, so give other instructions.
 * - `start_over`: the conversation keeps failing, so try `/new`.
 * - `no_credit`: the model's account has no credit or quota left.
 * - `too_long`: the conversation no longer fits the model's context window.
 * - `unknown_model`: the server has no model of the configured name.
 * - `unsupported_file`: the agent cannot take a file that was sent.
 * - `cut_off`: the answer stops at the model's token limit.
 * - `raw_tool_call`: the model's server passed on a tool call as text.
 */
export type Hint = (typeof HINTS)[number];

/** Why a run or a tool call failed. */
export interface Failure {
  /** The cause, in words. */
  readonly message: string;
  /** A `FailureKind`. Any other is shown as `internal`. */
  readonly kind?: string;
}

/** Throw it from an agent to choose how the failure is worded in the chat. */
export class AgentError extends Error {
  /** Picks the wording in the chat. The message is for the log and the approvers. */
  readonly kind: FailureKind;
  /** What the reader can do about it. */
  readonly hint?: Hint | undefined;

  constructor(kind: FailureKind, message: string, options?: { readonly hint?: Hint | undefined }) {
    super(message);
    this.kind = kind;
    this.hint = options?.hint;
  }
}

/** Reads an event's `error`, or anything that was thrown, with its `kind` and `hint` if it has them. */
export function toFailure(error: unknown): Failure & { readonly hint?: Hint } {
  if (typeof error !== "object" || error === null) return { message: String(error) };
  const message = "message" in error ? String(error.message) : "An error with no message";
  const hint = "hint" in error && HINTS.find((known) => known === error.hint);
  return {
    message,
    ...("kind" in error && typeof error.kind === "string" && { kind: error.kind }),
    ...(hint && { hint }),
  };
}

/**
 * The kind of a failure, which unlike its message is safe to show. An unknown kind is `internal`.
 */
export function kindOfFailure(error: unknown): FailureKind {
  const { kind } = toFailure(error);
  return FAILURE_KINDS.find((known) => known === kind) ?? "internal";
}
