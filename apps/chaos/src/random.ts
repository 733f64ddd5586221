import { createHash } from "node:crypto";

/** Choices that depend only on a seed and a purpose, so that one purpose never shifts another. */
export class Random {
  readonly #name: string;
  #draws = 0;

  constructor(seed: number, purpose: string) {
    this.#name = `${seed}/${purpose}`;
  }

  /** From `least` up to, but not including, `most`. */
  between(least: number, most: number): number {
    const digest = createHash("sha256")
      .update(`${this.#name}/${this.#draws++}`)
      .digest();
    return least + Math.floor((digest.readUInt32BE() / 2 ** 32) * (most - least));
  }

  chance(percent: number): boolean {
    return this.between(0, 10_000) < percent * 100;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.between(0, items.length)];
    if (item === undefined) throw new RangeError("There is nothing to pick from.");
    return item;
  }
}
