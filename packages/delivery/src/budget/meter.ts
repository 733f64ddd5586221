import type { LimitReport, RateLimit } from "../contract/limits.ts";

/** Our clock and the platform's never quite agree. */
const MARGIN = 1.01;
/** Under a strict window, optional writes may take this share of it at once, up to a number. */
const WINDOW_BURST = { share: 0.2, most: 3 };
const MAX_SLOWNESS = 8;
/** After this long without a refusal, the table is trusted again. */
const FORGIVE_AFTER_MS = 300_000;

/**
 * Counts the use of one allowance. The platform counts a call at some moment between our request
 * and its response, so here it is held as spent throughout and dated at the response. That way no
 * jitter on the network can bring two calls closer together than we meant them to be.
 */
export class Meter {
  /** The runs that will yet need this allowance for their answers. */
  holders = 0;
  #limit: RateLimit;
  #inFlight = 0;
  /** When a refilling allowance is full again or, under a window, when optional writes are. */
  #fullAt = -Infinity;
  /** Under a window, the times of the latest calls. */
  #spentAt: number[] = [];
  #reported: { readonly remaining: number; readonly until: number } | undefined;
  #slowness = 1;
  #slowedAt = -Infinity;

  constructor(limit: RateLimit) {
    this.#limit = limit;
  }

  /** When one more call fits. An `optional` one leaves a reserve for the answers still to come. */
  readyAt(now: number, optional: boolean): number {
    if (now - this.#slowedAt > FORGIVE_AFTER_MS) this.#slowness = 1;
    const capacity = this.#capacity();
    const needed = 1 + this.#inFlight + (optional ? this.#reserve() : 0);
    if (needed > capacity) return Infinity;

    const reported = this.#reported && needed > this.#reported.remaining ? this.#reported.until : 0;
    if (this.#limit.burst !== undefined) {
      return Math.max(reported, this.#fullAt - (capacity - needed) * this.#interval());
    }
    const oldest = this.#spentAt.at(needed - capacity - 1) ?? -Infinity;
    // Unpaced previews would spend a whole window at once, and then stand still for the rest of it.
    const burst = Math.min(WINDOW_BURST.most, Math.ceil(capacity * WINDOW_BURST.share));
    const paced = optional ? this.#fullAt - (burst - 1) * this.#interval() : 0;
    return Math.max(reported, paced, oldest + this.#limit.perMs * MARGIN);
  }

  begin(now: number, optional: boolean): void {
    this.#inFlight += 1;
    if (this.#limit.burst === undefined && optional) this.#charge(now);
  }

  end(now: number): void {
    this.#inFlight -= 1;
    if (this.#limit.burst !== undefined) this.#charge(now);
    else this.#spentAt = [...this.#spentAt, now].slice(-this.#limit.count);
  }

  learn({ limit, remaining, resetAfterMs }: LimitReport, now: number): void {
    // Only the first call of a window shows how long the window is.
    const perMs = remaining === limit - 1 ? resetAfterMs : this.#limit.perMs;
    this.#limit = { key: this.#limit.key, count: limit, perMs };
    this.#reported = { remaining, until: now + resetAfterMs * MARGIN };
  }

  /** The share of the allowance that is in use, which tells which of several a refusal was about. */
  load(now: number): number {
    const used =
      this.#limit.burst === undefined
        ? this.#spentAt.filter((at) => at > now - this.#limit.perMs).length
        : Math.max(0, this.#fullAt - now) / this.#interval();
    return (used + this.#inFlight) / this.#capacity();
  }

  /** Halves the pace, unless the refused call began before the pace was last lowered. */
  slowDown(calledAt: number, now: number): void {
    if (calledAt <= this.#slowedAt) return;
    this.#slowness = Math.min(MAX_SLOWNESS, this.#slowness * 2);
    this.#slowedAt = now;
  }

  /** Whether it would be no loss to forget this meter. */
  isIdle(now: number): boolean {
    return this.holders === 0 && this.load(now) === 0 && now - this.#slowedAt > FORGIVE_AFTER_MS;
  }

  #capacity(): number {
    return Math.max(1, Math.floor((this.#limit.burst ?? this.#limit.count) / this.#slowness));
  }

  #reserve(): number {
    if (this.holders === 0) return 0;
    const capacity = this.#capacity();
    if (this.#limit.burst !== undefined)
      return Math.min(this.holders, Math.floor((capacity * 2) / 3));
    // A window gives nothing back for long, so each run is kept its answer and its clean-up.
    return Math.floor(Math.min(capacity / 2, Math.max(capacity / 4, this.holders * 2)));
  }

  #interval(): number {
    const { count, perMs, burst } = this.#limit;
    const calls = burst === undefined ? this.#capacity() - this.#reserve() : count / this.#slowness;
    return (perMs / calls) * MARGIN;
  }

  #charge(now: number): void {
    this.#fullAt = Math.max(this.#fullAt, now) + this.#interval();
  }
}
