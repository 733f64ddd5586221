import type { TaskStatus } from "@a2a-js/sdk";
import { A2A_ERROR_CODE, isJsonRpcError } from "@a2a-js/sdk/errors";
import { failureOf, HttpError } from "./errors.ts";
import { endOf, wordsOf } from "./update.ts";

// The protocol has no error of its own for a context that a server has forgotten.
const REFUSAL_CODES = new Set<number>([
  A2A_ERROR_CODE.INVALID_PARAMS,
  A2A_ERROR_CODE.TASK_NOT_FOUND,
]);
const REFUSAL_STATUSES = new Set([400, 404, 410, 422]);
const LOST = [
  /\b(unknown|invalid|expired|no such) (context|session)(?! (length|window|size|token))/i,
  /\b(context|session)([ _]?id)?:?( \S+)? (is |was |has )?(not found|unknown|expired|does not exist)/i,
];

export function isTaskNotFound(error: unknown): boolean {
  if (error instanceof HttpError) return error.statusCode === 404;
  return isJsonRpcError(error) && error.envelopeCode === A2A_ERROR_CODE.TASK_NOT_FOUND;
}

/** Whether a message was refused unread, in a way that a forgotten context would explain. */
export function mayRefuseContext(error: unknown): boolean {
  // An error that comes inside a stream is wrapped.
  const cause = error instanceof Error && isJsonRpcError(error.cause) ? error.cause : error;
  if (isJsonRpcError(cause) && REFUSAL_CODES.has(cause.envelopeCode)) return true;
  if (error instanceof HttpError && REFUSAL_STATUSES.has(error.statusCode)) return true;
  const { kind, message } = failureOf(error);
  return kind === "provider" && LOST.some((words) => words.test(message));
}

/** The official SDKs turn an agent's refusal into a failed task. */
export function blamesContext(status: TaskStatus): boolean {
  const said = wordsOf(status.message);
  return endOf(status).outcome === "failed" && LOST.some((words) => words.test(said));
}
