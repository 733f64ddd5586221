import { classifyError, type Failure, type FailureKind } from "@underway/core";

/** Shorter words of a header, such as `Bearer`, are not credentials. */
const MIN_SECRET_CHARS = 8;

/** A fault whose kind is known where it is found. */
export class Fault extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function failureOf(error: unknown): Required<Failure> {
  if (error instanceof Fault) return { kind: error.kind, message: error.message };
  // The parser's own message quotes a few characters, which could be a piece of a secret.
  if (error instanceof SyntaxError) return { kind: "protocol", message: "An event is not JSON." };
  const { kind, message } = classifyError(error);
  if (message.startsWith("SSE buffer size exceeded")) return { kind: "limit", message };
  // What is left is the client failing to read what it was sent.
  return { kind: kind === "internal" ? "protocol" : kind, message };
}

/** A server may echo a credential in an error, with or without its scheme. */
export function withoutHeaders(text: string, headers: Record<string, string> = {}): string {
  return Object.values(headers)
    .flatMap((value) => value.split(/[\s;]+/))
    .filter((word) => word.length >= MIN_SECRET_CHARS)
    .reduce((rest, word) => rest.replaceAll(word, "[redacted]"), text);
}
