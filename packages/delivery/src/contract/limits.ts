/** A kind of call to the platform, for the purpose of counting it. */
export type Operation =
  | "send"
  | "edit"
  | "remove"
  | "upload"
  | "typing"
  | "setStatus"
  | "setTitle"
  | "openThread"
  | "readThread"
  | "draft"
  | "startStream"
  | "appendStream"
  | "stopStream";

/**
 * One allowance. Calls that name the same `key` share it, across all of an account's runs. With
 * `burst` it refills steadily; without, it is a strict count over any window of `perMs`. Keys
 * that are alike up to a colon, such as `chat:1` and `chat:2`, learn from each other's refusals.
 */
export interface RateLimit {
  readonly key: string;
  readonly count: number;
  readonly perMs: number;
  readonly burst?: number;
}

/** What a response's headers said about an allowance. It overrides the channel's own table. */
export interface LimitReport {
  readonly key: string;
  readonly limit: number;
  readonly remaining: number;
  readonly resetAfterMs: number;
}

/** What one chat can do, where having a method on the transport does not say it all. */
export interface Capabilities {
  readonly buttons: boolean;
  /** A send repeated with the same `nonce` cannot make a second message. */
  readonly idempotentSend?: boolean;
  /** Each thread is limited apart from its chat, so a wait in one holds up no other. */
  readonly separateThreads?: boolean;
  /** The largest file that the platform hands to a bot, in bytes. */
  readonly downloadBytes?: number;
  /** How long the typing indicator lasts. */
  readonly typingMs?: number;
  /** How long the platform's own "working" status lasts. */
  readonly statusMs?: number;
  /** How long a draft lasts. Missing where this chat cannot have one. */
  readonly draftMs?: number;
  /** How long a stream may safely be kept open. Missing where this chat cannot have one. */
  readonly streamMs?: number;
}
