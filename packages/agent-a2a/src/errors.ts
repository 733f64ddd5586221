import { A2AError } from "@a2a-js/sdk/errors";
import { AgentError, type Failure } from "@underway/core";
import { classifyError } from "@underway/core/readers";

/** The SDK has no class for an event that is too large, only these words. */
const TOO_LARGE_MESSAGE = /^SSE .* exceeded the maximum allowed size/;

export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, body: string) {
    super(body || "The response had no body.");
    this.statusCode = statusCode;
  }
}

/** The task was under way when it was last heard from. */
export class ConnectionLost extends Error {}

export function failureOf(error: unknown): Required<Failure> {
  if (error instanceof AgentError) return { kind: error.kind, message: error.message };
  if (error instanceof Error && (error instanceof A2AError || error.cause instanceof A2AError)) {
    return { kind: "provider", message: error.message };
  }
  const { kind, message } = classifyError(error);
  if (TOO_LARGE_MESSAGE.test(message)) return { kind: "limit", message };
  // What is left is the SDK failing to read what it was sent.
  return { kind: kind === "internal" ? "protocol" : kind, message };
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  if (error instanceof HttpError && error.statusCode >= 502) return true;
  return ["unreachable", "timeout", "rate_limit"].includes(failureOf(error).kind);
}
