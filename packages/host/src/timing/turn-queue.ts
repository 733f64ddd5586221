/** Taking in a message, or starting its run, costs about a millisecond. */
export const MESSAGES_PER_TURN = 10;

/**
 * Lets a few callers go on in each turn of the event loop, first come, first served. A platform
 * hands over a burst in batches, and a store may answer at once, so nothing else would pause them.
 */
export class TurnQueue {
  readonly #waiting: (() => void)[] = [];
  #passed = 0;

  /** What the caller must wait for, if this turn has had its share. */
  pass(): Promise<void> | undefined {
    if (this.#passed === MESSAGES_PER_TURN) return new Promise((go) => this.#waiting.push(go));
    this.#count();
    return undefined;
  }

  #count(): void {
    if (this.#passed++ === 0) setImmediate(() => this.#beginTurn());
  }

  #beginTurn(): void {
    this.#passed = 0;
    for (const go of this.#waiting.splice(0, MESSAGES_PER_TURN)) {
      this.#count();
      go();
    }
  }
}
