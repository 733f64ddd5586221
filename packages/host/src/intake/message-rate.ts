import type { InboundMessage } from "@underway/delivery";

const WINDOW_MS = 60_000;

interface Window {
  readonly endsAt: number;
  taken: number;
  /** The chats in which the person has been told. */
  readonly told: Set<string>;
}

export interface RateRefusal {
  readonly waitSeconds: number;
  /** Only the first refusal in a chat earns a notice, so that a flood costs one message a minute. */
  readonly isFirst: boolean;
}

/** Counts each person's messages to one account, in minutes that begin with their first. */
export class MessageRate {
  /** In the order in which they end. */
  readonly #windows = new Map<string, Window>();

  /** Counts a message, unless its sender has already had `limit` of them taken. */
  take({ user, address }: InboundMessage, limit: number, now: number): RateRefusal | undefined {
    for (const [id, { endsAt }] of this.#windows) {
      if (endsAt > now) break;
      this.#windows.delete(id);
    }
    const window = this.#windows.get(user.id) ?? {
      endsAt: now + WINDOW_MS,
      taken: 0,
      told: new Set(),
    };
    this.#windows.set(user.id, window);
    if (window.taken < limit) {
      window.taken += 1;
      return undefined;
    }
    const isFirst = !window.told.has(address.chat);
    window.told.add(address.chat);
    return { waitSeconds: Math.ceil((window.endsAt - now) / 1000), isFirst };
  }
}
