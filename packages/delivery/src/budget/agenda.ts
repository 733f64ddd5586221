import type { Meter } from "./meter.ts";
import { byDesert, type Ranked } from "./priority.ts";
import { Sorted } from "./sorted.ts";

/** An offer's place on the agenda. */
export interface Ticket<Offer> {
  readonly offer: Offer;
  readonly serial: number;
  /** When to look at it again. */
  at: number;
  line: Sorted<Ticket<Offer>> | undefined;
}

/**
 * Says which offer is worth a look next. Offers that wait for the same room in the same allowance
 * stand in a line, and only its head is looked at, so a call costs no more for a longer line.
 */
export class Agenda<Offer extends { readonly write: Ranked & { readonly reserve: number } }> {
  readonly #byDesert = (a: Ticket<Offer>, b: Ticket<Offer>): number =>
    byDesert(a.offer.write, b.offer.write) || a.serial - b.serial;
  readonly #due = new Sorted(this.#byDesert);
  readonly #later = new Sorted<Ticket<Offer>>((a, b) => a.at - b.at || a.serial - b.serial);
  /** For each allowance, a line for each size of reserve. */
  readonly #lines = new WeakMap<Meter, Map<number, Sorted<Ticket<Offer>>>>();
  #serial = 0;

  /** When an offer that was put off is next due. */
  get nextAt(): number {
    return this.#later.first?.at ?? Infinity;
  }

  add(offer: Offer): Ticket<Offer> {
    const ticket = { offer, serial: this.#serial++, at: 0, line: undefined };
    this.#due.add(ticket);
    return ticket;
  }

  /** The most deserving offer that is due. It stays so until it is put off or removed. */
  next(now: number): Ticket<Offer> | undefined {
    while (this.nextAt <= now) this.#rouse(this.#later.first);
    return this.#due.first;
  }

  /** Puts off an offer that is due, in the line for the `meter` if that is what it waits for. */
  putOff(ticket: Ticket<Offer>, at: number, meter: Meter | undefined): void {
    const line = meter && this.#lineFor(meter, ticket.offer.write.reserve);
    this.#due.delete(ticket);
    if (line !== ticket.line) this.#leaveLine(ticket);
    ticket.line = line;
    ticket.at = at;
    line?.add(ticket);
    if (at < Infinity && (!line || line.first === ticket)) this.#later.add(ticket);
  }

  remove(ticket: Ticket<Offer>): void {
    this.#due.delete(ticket);
    this.#later.delete(ticket);
    this.#leaveLine(ticket);
  }

  /** The meter may have room sooner than it said. */
  reconsider(meter: Meter): void {
    for (const line of this.#lines.get(meter)?.values() ?? []) this.#rouse(line.first);
  }

  #leaveLine(ticket: Ticket<Offer>): void {
    const { line } = ticket;
    const wasHead = line?.first === ticket;
    line?.delete(ticket);
    if (wasHead) this.#rouse(line.first);
  }

  #rouse(ticket: Ticket<Offer> | undefined): void {
    if (!ticket) return;
    this.#later.delete(ticket);
    this.#due.add(ticket);
  }

  #lineFor(meter: Meter, reserve: number): Sorted<Ticket<Offer>> {
    const lines = this.#lines.get(meter) ?? new Map<number, Sorted<Ticket<Offer>>>();
    const line = lines.get(reserve) ?? new Sorted(this.#byDesert);
    this.#lines.set(meter, lines.set(reserve, line));
    return line;
  }
}
