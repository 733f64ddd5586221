/** Does the work of one key in order, and that of different keys side by side. */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<void>>();

  /** Settles as `work` does. A failure holds up nothing behind it. */
  run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const done = (this.#last.get(key) ?? Promise.resolve()).then(work);
    const leave = (): void => {
      if (this.#last.get(key) === last) this.#last.delete(key);
    };
    const last = done.then(leave, leave);
    this.#last.set(key, last);
    return done;
  }

  /** Resolves when the work that a key has now is done, if it has any. */
  pending(key: string): Promise<void> | undefined {
    return this.#last.get(key);
  }

  async idle(): Promise<void> {
    while (this.#last.size > 0) await Promise.all(this.#last.values());
  }
}
