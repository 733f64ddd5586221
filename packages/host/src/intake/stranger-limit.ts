const STRANGER_WINDOW_MS = 600_000;
const MAX_STRANGERS_PER_WINDOW = 30;

/** Keeps strangers from spending an account's budget or filling its log. */
export class StrangerLimit {
  readonly #noticedAt = new Map<string, number>();

  /** Whether to take notice of this stranger now. */
  allows(key: string, now: number): boolean {
    for (const [earlier, at] of this.#noticedAt) {
      if (now - at >= STRANGER_WINDOW_MS) this.#noticedAt.delete(earlier);
    }
    if (this.#noticedAt.has(key) || this.#noticedAt.size >= MAX_STRANGERS_PER_WINDOW) return false;
    this.#noticedAt.set(key, now);
    return true;
  }
}
