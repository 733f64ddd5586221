/** Below this, a finished answer would wait longer for our caution than for another refusal. */
const LEAST_SHARE = 1 / 8;
/** Trust returns slowly, since finding the limit again costs a refusal and its wait. */
const HOLD_MS = 300_000;
const REGAIN_PER_MS = 0.1 / 60_000;

/** The share of a table's allowance that the platform is believed to grant. */
export class Trust {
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

/** The trust in all allowances of one kind, such as each chat's, so that not every chat must learn. */
export class SharedTrust extends Trust {
  #last: { readonly key: string; readonly at: number } | undefined;

  /** One allowance that is too tight may be a special case. Two are taken for the rule. */
  note(key: string, share: number, now: number): void {
    const last = this.#last;
    if (last && last.key !== key && now - last.at < HOLD_MS) this.lowerTo(share, now);
    this.#last = { key, at: now };
  }
}
