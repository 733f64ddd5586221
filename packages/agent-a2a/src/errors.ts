import { A2AError } from "@a2a-js/sdk/errors";
import { type Failure, type FailureKind, toFailure } from "@underway/core";

/** The SDK has no class for an event that is too large, only these words. */
const TOO_LARGE_MESSAGE = /^SSE .* exceeded the maximum allowed size/;

const KIND_BY_STATUS: Readonly<Record<number, FailureKind>> = {
  401: "auth",
  403: "auth",
  429: "rate_limit",
  504: "timeout",
};

/** A fault whose kind is known where it is found. */
export class RemoteFault extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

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
  const { message } = toFailure(error);
  if (error instanceof RemoteFault) return { kind: error.kind, message };
  if (error instanceof HttpError) {
    const kind = KIND_BY_STATUS[error.statusCode] ?? "provider";
    return { kind, message: `HTTP ${error.statusCode}: ${message}` };
  }
  const cause = error instanceof Error ? error.cause : undefined;
  if (error instanceof A2AError || cause instanceof A2AError) return { kind: "provider", message };
  if (error instanceof Error && error.name === "TimeoutError") return { kind: "timeout", message };
  // This is how `fetch` reports every fault of the network.
  if (error instanceof TypeError && cause !== undefined) {
    return { kind: "unreachable", message: `${message}: ${toFailure(cause).message}` };
  }
  // What is left is the SDK failing to read what it was sent.
  return { kind: TOO_LARGE_MESSAGE.test(message) ? "limit" : "protocol", message };
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  if (error instanceof HttpError && error.statusCode >= 502) return true;
  return ["unreachable", "timeout", "rate_limit"].includes(failureOf(error).kind);
}
