import type { Meter } from "./meter.ts";
import { byPriority, type Ranked } from "./priority.ts";
import { Heap } from "./heap.ts";

/** An offer's place in the queue. */
export interface QueueItem<Offer> {
  readonly offer: Offer;
  readonly serial: number;
  /** When to check it again. */
  at: number;
  line: Heap<QueueItem<Offer>> | undefined;
}

/**
 * Says which offered write to check next. Offers that wait for the same allowance, with the same
 * reserve, form a line. Only its head is checked, so a longer line costs no more for each call.
 */
export class OfferQueue<Offer extends { readonly write: Ranked & { readonly reserve: number } }> {
  readonly #byPriority = (a: QueueItem<Offer>, b: QueueItem<Offer>): number =>
    byPriority(a.offer.write, b.offer.write) || a.serial - b.serial;
  readonly #due = new Heap(this.#byPriority);
  readonly #later = new Heap<QueueItem<Offer>>((a, b) => a.at - b.at || a.serial - b.serial);
  /** For each allowance, a line for each size of reserve. */
  readonly #lines = new WeakMap<Meter, Map<number, Heap<QueueItem<Offer>>>>();
  #serial = 0;

  /** When an offer that was postponed is next due. */
  get nextAt(): number {
    return this.#later.first?.at ?? Infinity;
  }

  add(offer: Offer): QueueItem<Offer> {
    const item = { offer, serial: this.#serial++, at: 0, line: undefined };
    this.#due.add(item);
    return item;
  }

  /** The due offer with the highest priority. It stays due until it is postponed or removed. */
  next(now: number): QueueItem<Offer> | undefined {
    while (this.nextAt <= now) this.#makeDue(this.#later.first);
    return this.#due.first;
  }

  /** Postpones a due offer until `at`. If it waits for a `meter`, it joins the line for that. */
  postpone(item: QueueItem<Offer>, at: number, meter: Meter | undefined): void {
    const line = meter && this.#lineFor(meter, item.offer.write.reserve);
    this.#due.delete(item);
    if (line !== item.line) this.#leaveLine(item);
    item.line = line;
    item.at = at;
    line?.add(item);
    if (at < Infinity && (!line || line.first === item)) this.#later.add(item);
  }

  remove(item: QueueItem<Offer>): void {
    this.#due.delete(item);
    this.#later.delete(item);
    this.#leaveLine(item);
  }

  /** Makes the head of each of the meter's lines due, since it may have room sooner than it said. */
  reconsider(meter: Meter): void {
    for (const line of this.#lines.get(meter)?.values() ?? []) this.#makeDue(line.first);
  }

  #leaveLine(item: QueueItem<Offer>): void {
    const { line } = item;
    const wasHead = line?.first === item;
    line?.delete(item);
    if (wasHead) this.#makeDue(line.first);
  }

  #makeDue(item: QueueItem<Offer> | undefined): void {
    if (!item) return;
    this.#later.delete(item);
    this.#due.add(item);
  }

  #lineFor(meter: Meter, reserve: number): Heap<QueueItem<Offer>> {
    const lines = this.#lines.get(meter) ?? new Map<number, Heap<QueueItem<Offer>>>();
    const line = lines.get(reserve) ?? new Heap(this.#byPriority);
    this.#lines.set(meter, lines.set(reserve, line));
    return line;
  }
}
