/** Limits how many runs one agent has at once, across all accounts. First come, first served. */
export class Slots {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(count = Infinity) {
    this.#free = count;
  }

  get full(): boolean {
    return this.#free === 0;
  }

  /** Does `work` in a slot, or not at all if `signal` aborts before one is free. */
  async use(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    if (!(await this.#take(signal))) return;
    try {
      await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free += 1;
    }
  }

  async #take(signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return false;
    if (!this.full) {
      this.#free -= 1;
      return true;
    }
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
