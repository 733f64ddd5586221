import { STATUS_CODES } from "node:http";
import type { RefusalFault } from "../faults.ts";
import { MAX_CONTENT } from "./limits.ts";

/** The HTTP status and the words that go with each of Discord's error codes. */
const ERRORS = {
  10003: [404, "Unknown Channel"],
  10008: [404, "Unknown Message"],
  10013: [404, "Unknown User"],
  10014: [400, "Unknown Emoji"],
  10015: [404, "Unknown Webhook"],
  10062: [404, "Unknown interaction"],
  10063: [404, "Unknown application command"],
  30032: [400, "Maximum number of application commands reached (100)"],
  40005: [413, "Request entity too large"],
  40060: [400, "Interaction has already been acknowledged."],
  50001: [403, "Missing Access"],
  50005: [403, "Cannot edit a message authored by another user"],
  50006: [400, "Cannot send an empty message"],
  50007: [403, "Cannot send messages to this user"],
  50013: [403, "Missing Permissions"],
  50024: [400, "Cannot execute action on this channel type"],
  50027: [401, "Invalid Webhook Token"],
  50035: [400, "Invalid Form Body"],
  50083: [400, "Thread is archived"],
  50109: [400, "The request body contains invalid JSON."],
  50278: [403, "Cannot send messages to this user due to having no mutual guilds"],
  160002: [400, "Cannot reply without permission to read message history"],
  160004: [400, "A thread has already been created for this message"],
  160005: [403, "Thread is locked"],
} as const;

type Code = keyof typeof ERRORS;

/** An error answer. Its message is for the call log, and its body for the client. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: object;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, summary: string, body: object, headers: Refusal["headers"] = {}) {
    super(summary);
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export function refusal(code: Code): Refusal {
  const [status, message] = ERRORS[code];
  return new Refusal(status, `${code} ${message}`, { code, message });
}

export function httpRefusal(status: number): Refusal {
  const message = `${status}: ${STATUS_CODES[status] ?? "Error"}`;
  return new Refusal(status, message, { code: 0, message });
}

/** Error 50035, with the tree that leads to the field at fault. */
export function invalid(path: readonly PropertyKey[], code: string, message: string): Refusal {
  const errors = path.reduceRight<object>((inner, key) => ({ [key]: inner }), {
    _errors: [{ code, message }],
  });
  const [status, title] = ERRORS[50035];
  const summary = `50035 ${title}: ${path.join(".")}: ${message}`;
  return new Refusal(status, summary, { code: 50035, message: title, errors });
}

export function rateLimited(
  waitMs: number,
  scope: "user" | "global" | "shared",
  code?: number,
): Refusal {
  const message = "You are being rate limited.";
  const global = scope === "global";
  const body = { message, retry_after: Math.ceil(waitMs) / 1000, global, code };
  return new Refusal(429, message, body, {
    "retry-after": String(Math.ceil(waitMs / 1000)),
    "x-ratelimit-scope": scope,
    ...(global && { "x-ratelimit-global": "true" }),
  });
}

/** Words an injected fault as Discord would. */
export function feigned(fault: RefusalFault): Refusal {
  switch (fault.type) {
    case "rate-limit":
      return rateLimited(fault.retryAfterMs, "shared");
    case "server-error":
      return httpRefusal(fault.status ?? 502);
    case "refuse": {
      const { code, description: message } = fault;
      if (code in STATUS_CODES) return new Refusal(code, message, { code: 0, message });
      const status = code in ERRORS ? ERRORS[code as Code][0] : 400;
      return new Refusal(status, `${code} ${message}`, { code, message });
    }
    case "bad-format":
      // Markdown is never refused, so the nearest thing is a malformed embed.
      return invalid(["embeds", 0], "MODEL_TYPE_CONVERT", "Only dictionaries may be used.");
    case "too-long":
      return invalid(["content"], "BASE_TYPE_MAX_LENGTH", tooLong(MAX_CONTENT));
    case "forbidden":
      return refusal(50013);
  }
}

export function tooLong(max: number): string {
  return `Must be ${max} or fewer in length.`;
}
