/** What a platform posted to a webhook, verified and not yet handled. */
export interface Posted {
  /** The same however often the platform posts it. */
  readonly id: string;
  /** JSON that only the account's channel understands. */
  readonly payload: unknown;
}

/** A webhook request that waits in an inbox. */
export interface InboxItem extends Posted {
  /** Takes the item out of the inbox. Until then, every new reader is given it again. */
  remove(): Promise<void>;
}

/** Carries accepted webhook requests from whichever node heard them to the account's owner. */
export interface Inbox {
  /**
   * Resolves once the item would outlast this process. It resolves to `false`, and adds nothing, if
   * one with the same id was posted within the last `rememberMs`.
   */
  post(account: string, posted: Posted, rememberMs: number): Promise<boolean>;
  /**
   * Every item that has not been removed, oldest first, and then each new one as it comes. It ends
   * when `signal` aborts, and throws if the store fails. An account has one reader at a time.
   */
  read(account: string, signal: AbortSignal): AsyncIterable<InboxItem>;
}
