import { AgentError, type Failure } from "@underway/core";
import { classifyError } from "@underway/core/readers";

export function failureOf(error: unknown): Required<Failure> {
  if (error instanceof AgentError) return { kind: error.kind, message: error.message };
  // The parser's own message quotes a few characters, which could be a piece of a secret.
  if (error instanceof SyntaxError) return { kind: "protocol", message: "An event is not JSON." };
  const { kind, message } = classifyError(error);
  if (message.startsWith("SSE buffer size exceeded")) return { kind: "limit", message };
  // What is left is the client failing to read what it was sent.
  return { kind: kind === "internal" ? "protocol" : kind, message };
}
