import { createHash, timingSafeEqual } from "node:crypto";

/** A `POST` to an account's webhook, from anybody at all. */
export interface WebhookRequest {
  readonly headers: Headers;
  /** Whole, and exactly as it was sent. */
  readonly body: Uint8Array;
  /** In milliseconds since 1970. */
  readonly receivedAt: number;
}

/** What goes back with a 200. */
interface WebhookReply {
  readonly body?: string;
  /** The `content-type` of `body`. By default it is plain text. */
  readonly contentType?: string;
}

export type WebhookVerdict =
  /** It is stored, then answered with 200, and then given to `Connection.decode`. */
  | (WebhookReply & {
      readonly type: "accept";
      /** The same however often the platform posts it. Only the first copy is taken. */
      readonly id: string;
      /** Plain JSON. */
      readonly payload: unknown;
      /** It may be the platform's own retry, so a second copy is answered with 200 and not 409. */
      readonly mayRepeat: boolean;
    })
  /** It is genuine and needs nothing but a 200, such as a handshake or an event of no interest. */
  | (WebhookReply & { readonly type: "answer" })
  /** The reason is logged, and must quote nothing of the request. */
  | { readonly type: "refuse"; readonly status: 400 | 401; readonly reason: string };

/** Where and how an account hears by HTTP. */
export interface Webhook {
  /** The public URL that the platform posts to. The host serves its path. */
  readonly url: string;
  /** It runs on whichever node hears the request, so it has no connection and keeps no state. */
  verify(request: WebhookRequest): WebhookVerdict | Promise<WebhookVerdict>;
}

/** Compares in a time that tells nothing of `expected`. */
export function matchesSecret(given: string | null | undefined, expected: string): boolean {
  return typeof given === "string" && timingSafeEqual(digest(given), digest(expected));
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
