/** The lowest share. Below it, our own pacing would delay an answer more than another 429 would. */
const LEAST_SHARE = 1 / 8;
/** The share is held for this long and then rises slowly, since each new 429 costs a wait. */
const HOLD_MS = 300_000;
const REGAIN_PER_MS = 0.1 / 60_000;

/** The share of a declared allowance that we use. A 429 lowers it, and time restores it. */
export class Throttle {
  #share = 1;
  #loweredAt = -Infinity;

  get loweredAt(): number {
    return this.#loweredAt;
  }

  share(now: number): number {
    return Math.min(1, this.#share + Math.max(0, now - this.#loweredAt - HOLD_MS) * REGAIN_PER_MS);
  }

  lowerTo(share: number, now: number): void {
    this.#share = Math.max(LEAST_SHARE, Math.min(share, this.share(now)));
    this.#loweredAt = now;
  }
}

/** One throttle for all allowances of a kind, such as `chat:*`, so that not every chat meets a 429. */
export class SharedThrottle extends Throttle {
  #last: { readonly key: string; readonly at: number } | undefined;

  /** Notes a 429. One allowance may be a special case, so the share is lowered only for a second. */
  note(key: string, share: number, now: number): void {
    const last = this.#last;
    if (last && last.key !== key && now - last.at < HOLD_MS) this.lowerTo(share, now);
    this.#last = { key, at: now };
  }
}
