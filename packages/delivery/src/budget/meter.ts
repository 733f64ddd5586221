import type { LimitReport, RateLimit } from "../contract/limits.ts";
import { affordableAt, spacing, type Window } from "./spread.ts";
import { SharedThrottle, Throttle } from "./throttle.ts";

/** Periods are stretched by this, since our clock and the platform's never quite agree. */
const MARGIN = 1.01;
/** The largest share of a burst that is reserved for answers. Previews use the rest. */
const BURST_RESERVE = 0.8;
/** A reserve of more than one call for each answer is saved up by going this much slower than the refill. */
const SAVING_SLOWDOWN = 1.3;
/** In a window, reserve a call for each answer and one to spare, within these shares. */
const WINDOW_RESERVE = { least: 0.2, most: 0.5 };
/** Previews may use the reserve this long before a reported reset, which is about to restore it. */
const LAST_CALL_MS = 500;
/** After its first calls a burst is spaced out, so that a 429 arrives before many more have left. */
const LAUNCH = { atOnce: 3, gapMs: 12, leastSpeedup: 3 };
/** The first 429 halves the pace. Further ones may be chance, so each takes off only a quarter. */
const SLOWDOWN = { first: 0.5, further: 0.75 };
/** A platform that is twice as tight asks for up to two periods' wait, and rounds it up. */
const LONGEST_WAIT_PERIODS = 2.5;
/** Platforms round their waits to whole seconds. */
const WAIT_PRECISION_MS = 1500;
/** Enough calls are remembered to tell a steady stream from a burst. */
const REMEMBERED_BURSTS = 4;

/** A call that was refused for its rate. */
export interface RateLimitHit {
  readonly calledAt: number;
  readonly now: number;
  readonly waitMs: number;
}

/**
 * Counts the use of one allowance. The platform counts a call at some moment between our request
 * and its response, so here it is held as spent throughout and dated at the response. That way no
 * jitter on the network can bring two calls closer together than we meant them to be.
 */
export class Meter {
  /** How many runs may still need this allowance for an answer, and since when there has been any. */
  #runs = 0;
  #busySince = 0;
  #limit: RateLimit;
  readonly #throttle = new Throttle();
  readonly #shared: SharedThrottle;
  #inFlight = 0;
  /** With a burst: when the allowance is full again. In a window: the same, for optional writes. */
  #fullAt = -Infinity;
  /** When the calls begun so far would all have left, if spaced by the launch gap. */
  #launchedAt = -Infinity;
  #pausedUntil = -Infinity;
  /** The latest 429 showed the window's real size. */
  #isSizeLearned = false;
  /** The times of the latest calls that the platform counted, oldest first. */
  readonly #spentAt: number[] = [];
  #reported: { readonly remaining: number; readonly until: number } | undefined;

  constructor(limit: RateLimit, shared = new SharedThrottle()) {
    this.#limit = limit;
    this.#shared = shared;
  }

  get limit(): RateLimit {
    return this.#limit;
  }

  /** Keeps a reserve for one more answer, until `release`. */
  hold(now: number): void {
    if (this.#runs++ === 0) this.#busySince = now;
  }

  release(): void {
    this.#runs -= 1;
  }

  /** Counts the burst as used up at that time. A window is left alone, since it could stay shut for a minute. */
  assumeSpent(at: number): void {
    if (this.#limit.burst === undefined) return;
    this.#fullAt = Math.max(this.#fullAt, at + this.#capacity(at) * this.#refillMs(at));
  }

  /** When one more call fits, leaving `reserve` calls for each answer still to come if it can. */
  readyAt(now: number, reserve: number): number {
    const fitsAt = this.#fitsAt(now, this.#reserved(now, reserve));
    if (reserve === 0) return Math.min(fitsAt, this.#steadyAt(now));
    if (this.#limit.burst !== undefined) {
      const savingAt = (this.#spentAt.at(-1) ?? 0) + this.#refillMs(now) * SAVING_SLOWDOWN;
      return Math.min(fitsAt, Math.max(savingAt, this.#fitsAt(now, this.#reserved(now, 1))));
    }
    const window = this.#window(now);
    const { early, gapMs } = spacing(window);
    const pacedAt = Math.max(this.#fullAt - early * gapMs, affordableAt(window, this.#spentAt));
    return Math.min(Math.max(fitsAt, pacedAt), this.#lastCallAt(now));
  }

  /** When there is room for one call besides those in flight and `reserved` more. */
  #fitsAt(now: number, reserved: number): number {
    const capacity = this.#capacity(now);
    const needed = 1 + this.#inFlight + reserved;
    if (needed > capacity) return Infinity;

    const earliest = Math.max(
      this.#pausedUntil,
      this.#launchedAt - (LAUNCH.atOnce - 1) * this.#launchGap(),
      this.#reported && needed > this.#reported.remaining ? this.#reported.until : 0,
    );
    if (this.#limit.burst !== undefined) {
      return Math.max(earliest, this.#fullAt - (capacity - needed) * this.#refillMs(now));
    }
    const oldest = this.#spentAt.at(needed - capacity - 1) ?? -Infinity;
    return Math.max(earliest, oldest + this.#limit.perMs * MARGIN);
  }

  /**
   * When a needed call may go at a window's steady rate, or `Infinity`. Where the window was shrunk on a
   * guess, the calls made before that would otherwise keep it shut for most of a period.
   */
  #steadyAt(now: number): number {
    const { count, perMs, burst } = this.#limit;
    const isGuess = !this.#isSizeLearned && !this.#reported && this.#shared.share(now) === 1;
    if (burst !== undefined || !isGuess || this.#inFlight > 0) return Infinity;
    const [oldest = -Infinity, latest = -Infinity] = [
      this.#spentAt.at(-count),
      this.#spentAt.at(-1),
    ];
    return Math.max(this.#pausedUntil, oldest + perMs * MARGIN, latest + this.#refillMs(now));
  }

  /** When to spend calls that would otherwise lapse at the reported reset. `Infinity` if there are none. */
  #lastCallAt(now: number): number {
    const { until = -Infinity } = this.#reported ?? {};
    const at = Math.max(now, until - LAST_CALL_MS, this.#fitsAt(now, 0));
    // A later call might arrive after the reset, and spend the next window.
    return at < until - LAST_CALL_MS / 2 ? at : Infinity;
  }

  /** Begins a call. One that a busy process makes `lateMs` late is spaced as if it had been on time. */
  begin(now: number, reserve: number, lateMs = 0): void {
    const isPaced = this.#limit.burst === undefined && reserve > 0 && this.#lastCallAt(now) > now;
    if (isPaced) this.#charge(now, spacing(this.#window(now)).gapMs);
    this.#inFlight += 1;
    this.#launchedAt = Math.max(this.#launchedAt, now - lateMs) + this.#launchGap();
  }

  /** Ends a call that the platform may have counted, with what its response said of this allowance. */
  end(now: number, report?: LimitReport): void {
    this.#inFlight -= 1;
    if (report) this.#learn(report, now);
    const { count, perMs, burst } = this.#limit;
    if (burst !== undefined) this.#charge(now, this.#refillMs(now));
    // A call stops counting when its window is reset, however late in it the call came.
    const at = report ? Math.min(now, now + report.resetAfterMs - perMs) : now;
    this.#spentAt.push(Math.max(at, this.#spentAt.at(-1) ?? at));
    const remembered = burst === undefined ? count : burst * REMEMBERED_BURSTS;
    if (this.#spentAt.length > remembered) this.#spentAt.shift();
  }

  /** Ends a call that was refused for its rate, and so not counted. */
  cancel(now: number, report?: LimitReport): void {
    this.#inFlight -= 1;
    if (report) this.#learn(report, now);
  }

  #learn({ key, limit, remaining, resetAfterMs }: LimitReport, now: number): void {
    // Only the first call of a window shows how long the window is.
    const perMs = remaining === limit - 1 ? resetAfterMs : this.#limit.perMs;
    this.#limit = { key, count: limit, perMs };
    this.#reported = { remaining, until: now + resetAfterMs * MARGIN };
  }

  /** The share of the declared allowance that we use. */
  share(now: number): number {
    return Math.min(this.#throttle.share(now), this.#shared.share(now));
  }

  /** The largest share of the declared allowance that was used over any stretch up to now. */
  pressure(now: number): number {
    const { count, perMs, burst } = this.#limit;
    if (burst === undefined) return this.#inWindow(now).length / count;
    const shares = this.#spentAt.map(
      (at, index, all) => (all.length - index) / (burst + ((now - at) * count) / perMs),
    );
    return Math.max(0, ...shares);
  }

  /** Whether running out of this allowance could explain such a wait. */
  couldExplain(waitMs: number): boolean {
    return waitMs <= this.#limit.perMs * LONGEST_WAIT_PERIODS;
  }

  /** Lowers the pace, unless the refused call began before the pace was last lowered. */
  slowDown({ calledAt, now, waitMs }: RateLimitHit): void {
    if (calledAt <= Math.max(this.#throttle.loweredAt, this.#shared.loweredAt)) return;
    const { key, perMs, burst } = this.#limit;
    const share = this.share(now);
    const guess = Math.min(SLOWDOWN.first, share * SLOWDOWN.further);
    // If the wait ends as the oldest call leaves the window, the calls that passed are the allowance.
    const [oldest = -Infinity] = burst === undefined ? this.#inWindow(now) : [];
    const isExact = Math.abs(oldest + perMs - (now + waitMs)) < WAIT_PRECISION_MS;
    const passed = this.pressure(now);
    this.#isSizeLearned = isExact && passed < share;
    this.#throttle.lowerTo(this.#isSizeLearned ? passed : guess, now);
    if (this.couldExplain(waitMs)) this.#shared.note(key, SLOWDOWN.first, now);

    // The blame may be wrong, so the allowance is paused for one period at most.
    this.#pausedUntil = now + Math.min(waitMs, perMs);
    if (burst !== undefined) {
      const spare = (this.#capacity(now) - 1) * this.#refillMs(now);
      this.#fullAt = Math.max(now + spare, this.#pausedUntil);
    }
  }

  /** Halves the pace without a 429, unless it is that low already. */
  slowDownInAdvance(now: number): void {
    if (this.share(now) > SLOWDOWN.first) this.#throttle.lowerTo(SLOWDOWN.first, now);
  }

  /** Whether it would be no loss to forget this meter. */
  isIdle(now: number): boolean {
    const isSpent = this.#inFlight > 0 || this.#fullAt > now || this.#inWindow(now).length > 0;
    return !isSpent && this.#throttle.share(now) === 1;
  }

  #inWindow(now: number): number[] {
    return this.#spentAt.filter((at) => at > now - this.#limit.perMs * MARGIN);
  }

  #capacity(now: number): number {
    const { count, burst } = this.#limit;
    const share = this.share(now);
    // A burst is only our assumption, so it is cut harder than the rate that the platform publishes.
    return Math.max(1, Math.floor(burst === undefined ? count * share : burst * share ** 2));
  }

  #reserved(now: number, reserve: number): number {
    if (this.#runs === 0 || reserve === 0) return 0;
    const capacity = this.#capacity(now);
    if (this.#limit.burst !== undefined) {
      return Math.min(this.#runs * reserve, Math.floor(capacity * BURST_RESERVE));
    }
    const { least, most } = WINDOW_RESERVE;
    const wanted = Math.min(capacity * most, Math.max(capacity * least, this.#runs + 1));
    return Math.min(capacity - 1, Math.ceil(wanted));
  }

  #window(now: number): Window {
    return {
      calls: this.#capacity(now) - this.#reserved(now, 1),
      perMs: this.#limit.perMs * MARGIN,
      runs: this.#runs,
      busyMs: now - this.#busySince,
    };
  }

  #refillMs(now: number): number {
    return (this.#limit.perMs / (this.#limit.count * this.share(now))) * MARGIN;
  }

  #launchGap(): number {
    return Math.min(LAUNCH.gapMs, this.#limit.perMs / this.#limit.count / LAUNCH.leastSpeedup);
  }

  #charge(now: number, ms: number): void {
    this.#fullAt = Math.max(this.#fullAt, now) + ms;
  }
}
