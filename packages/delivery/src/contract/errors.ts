import { recogniseAcrossCopies } from "./across-copies.ts";

/** Why a call failed, in the only terms that delivery acts on. */
export type Refusal =
  /** `key` names an allowance that is closed as well as the chat, where the platform tells. */
  | { readonly kind: "rate-limited"; readonly retryAfterMs: number; readonly key?: string }
  /** The message already says this, which counts as success. */
  | { readonly kind: "unchanged" }
  /** The message no longer exists, or can no longer be changed. */
  | { readonly kind: "gone" }
  /** The markup is refused. The same words are then sent as a `basic` message, or as plain text. */
  | { readonly kind: "bad-format" }
  /** The message is over a limit. It is then split into smaller ones. */
  | { readonly kind: "too-long" }
  /** Trying again cannot help, so it is given up for good. `advice` says what the owner can change. */
  | { readonly kind: "forbidden"; readonly advice?: string }
  /**
   * It certainly had no effect, and may work later. `accountWide` says that no call of this account
   * can work for now, as with a revoked token: all of them pause, and what is unwritten stays owed.
   * `advice` tells the bot's owner what to change.
   */
  | { readonly kind: "not-done"; readonly accountWide?: boolean; readonly advice?: string }
  /** It may or may not have had its effect. */
  | { readonly kind: "unknown" };

/**
 * An account cannot work until its owner changes something, such as a refused token. The message
 * says what to change. Any other error from `connect` or `listen` is tried again later.
 */
export class AccountError extends Error {
  override readonly name = "AccountError";

  static {
    recogniseAcrossCopies(this, "AccountError");
  }
}

const NOT_IMPLEMENTED =
  "The server does not implement this call. Check its address, and any proxy in between";

const NEVER_CONNECTED = new Set([
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "ENETUNREACH",
  "EHOSTUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
]);

/** Classifies an error that came with no answer from the platform, by its chain of causes. */
export function classifyNetworkError(error: unknown): Refusal {
  const seen = new Set<unknown>();
  for (let cause = error; cause instanceof Error && !seen.has(cause); cause = cause.cause) {
    const code = "code" in cause ? String(cause.code) : "";
    if (code === "ERR_PROXY_TUNNEL") return { kind: "not-done", advice: cause.message };
    if (NEVER_CONNECTED.has(code)) return { kind: "not-done" };
    seen.add(cause);
  }
  return { kind: "unknown" };
}

/**
 * Classifies a 5xx status. A 501 says that the server lacks the call, so it is not tried again. A
 * gateway that gave up waiting cannot know what became of the call. If the platform's 500 can
 * follow a call that had its effect, say `unknown` for that yourself.
 */
export function classifyServerError(status: number): Refusal {
  if (status === 501) return { kind: "forbidden", advice: NOT_IMPLEMENTED };
  return { kind: status === 504 ? "unknown" : "not-done" };
}
