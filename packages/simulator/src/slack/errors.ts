import type { RefusalFault } from "../faults.ts";

interface Particulars {
  /** Defaults to 200, which is how Slack refuses nearly everything. */
  readonly status?: number;
  readonly retryAfterSeconds?: number;
  /** More fields for the body. */
  readonly fields?: object;
}

/** Thrown anywhere in a method to answer `ok: false`. The message is Slack's error code. */
export class Refusal extends Error {
  readonly particulars: Particulars;

  constructor(code: string, particulars: Particulars = {}) {
    super(code);
    this.particulars = particulars;
  }
}

/** A refusal with the details that Slack puts in `response_metadata`. */
export function explained(code: string, ...reasons: string[]): Refusal {
  const messages = reasons.map((reason) => `[ERROR] ${reason}`);
  return new Refusal(code, { fields: { response_metadata: { messages } } });
}

export function rateLimited(waitMs: number): Refusal {
  const retryAfterSeconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new Refusal("ratelimited", { status: 429, retryAfterSeconds });
}

/** Slack's words for an injected fault. */
export function feigned(fault: RefusalFault, method: string): Refusal {
  switch (fault.type) {
    case "rate-limit":
      return rateLimited(fault.retryAfterMs);
    case "server-error":
      return new Refusal("service_unavailable", { status: fault.status ?? 503 });
    case "refuse":
      return new Refusal(fault.description, { status: fault.code < 429 ? 200 : fault.code });
    case "bad-format":
      return new Refusal(method.endsWith("Stream") ? "invalid_chunks" : "invalid_blocks");
    case "too-long":
      return new Refusal("msg_too_long");
    case "forbidden":
      return new Refusal("not_in_channel");
  }
}
