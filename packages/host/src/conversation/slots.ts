/** Limits how many runs go on at once, across all accounts. First come, first served. */
export class Slots {
  #free: number;
  readonly #within: Slots | undefined;
  readonly #waiting = new Set<() => void>();

  /** A run also needs one of `within`, which it takes last, so that it holds none while it waits. */
  constructor(count = Infinity, within?: Slots) {
    this.#free = count;
    this.#within = within;
  }

  /** Whether a run would have to wait. */
  get full(): boolean {
    return this.#free === 0 || this.#within?.full === true;
  }

  /** Does `work` in a slot, or not at all if `signal` aborts before one is free. */
  async use(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    if (signal.aborted) return;
    if (this.#free > 0) this.#free -= 1;
    else if (!(await this.#turn(signal))) return;
    try {
      await (this.#within ? this.#within.use(signal, work) : work());
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free += 1;
    }
  }

  #turn(signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (): void => {
        this.#waiting.delete(settle);
        signal.removeEventListener("abort", settle);
        resolve(!signal.aborted);
      };
      this.#waiting.add(settle);
      signal.addEventListener("abort", settle);
    });
  }
}
