import { STATUS_CODES } from "node:http";
import type { Call } from "../call.ts";
import type { RefusalFault } from "../faults.ts";

interface ResponseParameters {
  readonly retry_after?: number;
  readonly migrate_to_chat_id?: number;
}

/** Thrown anywhere in a method to answer `ok: false`. The message is the `description`. */
export class Refusal extends Error {
  readonly code: number;
  readonly parameters: ResponseParameters | undefined;

  constructor(code: number, description: string, parameters?: ResponseParameters) {
    super(description);
    this.code = code;
    this.parameters = parameters;
  }
}

export function badRequest(reason: string, parameters?: ResponseParameters): Refusal {
  return new Refusal(400, `Bad Request: ${reason}`, parameters);
}

export function badMarkup(reason: string): Refusal {
  return badRequest(`can't parse entities: ${reason}`);
}

export function forbidden(reason: string): Refusal {
  return new Refusal(403, `Forbidden: ${reason}`);
}

export function conflict(reason: string): Refusal {
  return new Refusal(409, `Conflict: ${reason}`);
}

/** Telegram states its waits in whole seconds. */
export function retryAfterSeconds(waitMs: number): number {
  return Math.max(1, Math.ceil(waitMs / 1000));
}

export function tooManyRequests(waitMs: number): Refusal {
  const seconds = retryAfterSeconds(waitMs);
  return new Refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
}

/** An edit gets the inner server's code, untranslated. */
export function tooLong(method: string): Refusal {
  return badRequest(method === "editMessageText" ? "MESSAGE_TOO_LONG" : "message is too long");
}

/** Telegram's words for an injected fault. */
export function feigned(fault: RefusalFault, call: Pick<Call, "method" | "chatId">): Refusal {
  switch (fault.type) {
    case "rate-limit":
      return tooManyRequests(fault.retryAfterMs);
    case "server-error": {
      const { status = 502 } = fault;
      return new Refusal(status, STATUS_CODES[status] ?? "Internal Server Error");
    }
    case "refuse":
      return new Refusal(fault.code, fault.description);
    case "bad-format":
      return badMarkup('Unsupported start tag "" at byte offset 0');
    case "too-long":
      return tooLong(call.method);
    case "forbidden":
      return forbidden(
        call.chatId?.startsWith("-")
          ? "bot was kicked from the supergroup chat"
          : "bot was blocked by the user",
      );
  }
}
