/**
 * An allowance of `calls` per `perMs`. With `burst` it is a bucket of that size which refills
 * steadily; without, no window of `perMs` may hold more than `calls`.
 */
export interface Rate {
  readonly calls: number;
  readonly perMs: number;
  readonly burst?: number;
}

/** A rate, and the key of whatever shares it. */
export interface Allowance {
  readonly key: string;
  readonly rate: Rate;
}

interface Meter {
  waitMs(now: number): number;
  spend(now: number): void;
}

/** Absorbs the rounding of rates such as 30 a second, whose interval is not a whole number. */
const TOLERANCE_MS = 0.05;

function bucket({ calls, perMs }: Rate, burst: number): Meter {
  const intervalMs = perMs / calls;
  let fullAt = -Infinity;
  return {
    waitMs: (now) => fullAt - now - (burst - 1) * intervalMs,
    spend(now) {
      fullAt = Math.max(fullAt, now) + intervalMs;
    },
  };
}

function slidingWindow({ calls, perMs }: Rate): Meter {
  const latest: number[] = [];
  return {
    waitMs: (now) => (latest.length < calls ? 0 : (latest[0] ?? now) + perMs - now),
    spend(now) {
      if (latest.push(now) > Math.ceil(calls)) latest.shift();
    },
  };
}

/** Counts calls against allowances, and remembers the waits that a server has imposed. */
export class Meters {
  readonly #meters = new Map<string, Meter>();
  readonly #closedUntil = new Map<string, number>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** How long until every allowance has room for one call; 0 if they have now. */
  waitMs(allowances: readonly Allowance[]): number {
    const waitMs = Math.max(...allowances.map((each) => this.#meter(each).waitMs(this.#now())));
    return waitMs > TOLERANCE_MS ? waitMs : 0;
  }

  spend(allowances: readonly Allowance[]): void {
    for (const each of allowances) this.#meter(each).spend(this.#now());
  }

  /** Imposes a wait. A longer one that is already running stays. */
  close(key: string, ms: number): void {
    this.#closedUntil.set(key, this.#now() + Math.max(ms, this.closedMs(key)));
  }

  /** What is left of an imposed wait. */
  closedMs(key: string): number {
    return Math.max(0, (this.#closedUntil.get(key) ?? -Infinity) - this.#now());
  }

  #meter({ key, rate }: Allowance): Meter {
    const id = `${key} ${rate.calls}/${rate.perMs}/${rate.burst}`;
    const meter =
      this.#meters.get(id) ??
      (rate.burst === undefined ? slidingWindow(rate) : bucket(rate, rate.burst));
    this.#meters.set(id, meter);
    return meter;
  }
}
