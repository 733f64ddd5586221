import type { SchedulerLike, Subscription } from "rxjs";
import { type Address, conversationKey } from "../contract/address.ts";
import type { Refusal } from "../contract/errors.ts";
import type { LimitReport, Operation, RateLimit } from "../contract/limits.ts";
import type { Call, Transport } from "../contract/transport.ts";
import { Agenda, type Ticket } from "./agenda.ts";
import { attempt, type Attempt, type CallListener, resultOf } from "./attempt.ts";
import { blame } from "./blame.ts";
import { Meter } from "./meter.ts";
import type { Ranked } from "./priority.ts";
import { SharedTrust } from "./trust.ts";

/** A platform that says to wait no time at all is still given this long. */
const MIN_WAIT_MS = 250;
const FIRST_SWEEP_SIZE = 256;

/** One call that a writer would like to make. */
export interface Write extends Ranked {
  readonly operation: Operation;
  readonly notBefore: number;
  /** How many calls it must leave for each answer still to come: none, if the chat needs it. */
  readonly reserve: number;
  call(call: Call): Promise<string | void>;
  settle(result: Attempt<string | void>): void;
}

/** Something that writes to one chat. The budget asks it what it wants, and never queues for it. */
export interface Client {
  readonly address: Address;
  /** What it would write. With `fresh`, the writes must be made from its newest state. */
  writes(fresh: boolean): readonly Write[];
}

/** What the budget keeps for one client. */
interface Seat {
  readonly client: Client;
  readonly chatKey: string;
  readonly meters: Map<Operation, readonly Meter[]>;
  tickets: readonly Ticket<Offer>[];
}

interface Offer {
  readonly seat: Seat;
  readonly write: Write;
}

/** Decides who writes next, across all the runs and chats of one account. */
export class Budget {
  readonly #transport: Transport;
  readonly #scheduler: SchedulerLike;
  readonly #onCall: CallListener | undefined;
  readonly #seats = new Map<Client, Seat>();
  /** The seats whose offers are out of date. */
  readonly #changed = new Set<Seat>();
  readonly #agenda = new Agenda<Offer>();
  readonly #meters = new Map<string, Meter>();
  readonly #kinds = new Map<string, SharedTrust>();
  /** When each chat, or allowance, that the platform has closed opens again. */
  readonly #closedUntil = new Map<string, number>();
  #sweepSize = FIRST_SWEEP_SIZE;
  #timer: Subscription | undefined;
  #dueAt = Infinity;

  constructor(transport: Transport, scheduler: SchedulerLike, onCall?: CallListener) {
    this.#transport = transport;
    this.#scheduler = scheduler;
    this.#onCall = onCall;
  }

  /** Serves the client, and keeps a reserve for its answer, until the returned function is called. */
  join(client: Client): () => void {
    const { address } = client;
    const { separateThreads } = this.#transport.capabilities(address);
    // No channel's key starts with a space.
    const chatKey = ` ${separateThreads ? conversationKey(address) : address.chat}`;
    const seat: Seat = { client, chatKey, meters: new Map(), tickets: [] };
    const operations: Operation[] = this.#transport.edit ? ["send", "edit"] : ["send"];
    const held = new Set(operations.flatMap((it) => this.#metersFor(seat, it)));
    for (const meter of held) meter.holders += 1;
    this.#seats.set(client, seat);
    this.wake(client);
    return () => {
      if (!this.#seats.delete(client)) return;
      this.#changed.delete(seat);
      this.#offer(seat, []);
      for (const meter of held) {
        meter.holders -= 1;
        this.#agenda.reconsider(meter);
      }
      this.#pumpBy(this.#scheduler.now());
    };
  }

  /** Says that the client wants something new. */
  wake(client: Client): void {
    const seat = this.#seats.get(client);
    if (seat) this.#changed.add(seat);
    this.#pumpBy(this.#scheduler.now());
  }

  /** When the platform's own wait for such a call is over. */
  opensAt(client: Client, operation: Operation): number {
    const seat = this.#seats.get(client);
    return seat ? this.#opensAt(seat, operation) : 0;
  }

  #opensAt(seat: Seat, operation: Operation): number {
    let at = this.#closedUntil.get(seat.chatKey) ?? 0;
    for (const { limit } of this.#metersFor(seat, operation)) {
      at = Math.max(at, this.#closedUntil.get(limit.key) ?? 0);
    }
    return at;
  }

  #pumpBy(time: number): void {
    const isIdle = this.#seats.size === 0;
    if (time >= this.#dueAt && !isIdle) return;
    this.#timer?.unsubscribe();
    this.#dueAt = isIdle ? Infinity : time;
    if (isIdle) return;
    // A timer cannot be set for longer than 2³¹ ms, and waking early does no harm.
    const delay = Math.min(Math.ceil(time - this.#scheduler.now()), 2 ** 30);
    this.#timer = this.#scheduler.schedule(() => this.#pump(), delay);
  }

  #pump(): void {
    // Whatever wakes meanwhile is served by this same turn.
    this.#dueAt = -Infinity;
    const now = this.#scheduler.now();
    try {
      for (let ticket = this.#next(now); ticket; ticket = this.#next(now)) this.#serve(ticket, now);
      this.#sweep(now);
    } finally {
      this.#dueAt = Infinity;
      this.#pumpBy(this.#agenda.nextAt);
    }
  }

  #next(now: number): Ticket<Offer> | undefined {
    for (const seat of this.#changed) {
      this.#changed.delete(seat);
      this.#offer(seat, seat.client.writes(false));
    }
    return this.#agenda.next(now);
  }

  #offer(seat: Seat, writes: readonly Write[]): void {
    for (const ticket of seat.tickets) this.#agenda.remove(ticket);
    seat.tickets = writes.map((write) => this.#agenda.add({ seat, write }));
  }

  #serve(ticket: Ticket<Offer>, now: number): void {
    const { seat, write } = ticket.offer;
    const { at, meter } = this.#obstacle(seat, write, now);
    if (at > now) return this.#agenda.putOff(ticket, at, meter);
    // The offer may be old. Its place goes to what the newest state wants for the same reason.
    const fresh = seat.client
      .writes(true)
      .find((it) => it.priority === write.priority && this.#obstacle(seat, it, now).at <= now);
    if (fresh) void this.#perform(seat, fresh);
    this.wake(seat.client);
  }

  /** The earliest that the write can be made, and the allowance that holds it up, if one does. */
  #obstacle(seat: Seat, write: Write, now: number): { at: number; meter?: Meter } {
    const opensAt = Math.max(write.notBefore, this.#opensAt(seat, write.operation));
    if (opensAt > now) return { at: opensAt };
    let latest: { at: number; meter?: Meter } = { at: now };
    for (const meter of this.#metersFor(seat, write.operation)) {
      const at = meter.readyAt(now, write.reserve);
      if (at > latest.at) latest = { at, meter };
    }
    return latest;
  }

  async #perform(seat: Seat, write: Write): Promise<void> {
    const scheduler = this.#scheduler;
    const calledAt = scheduler.now();
    const meters = this.#metersFor(seat, write.operation);
    for (const meter of meters) meter.begin(calledAt, write.reserve);

    const reports = new Map<string, LimitReport>();
    const result = await attempt((call) => write.call(call), {
      address: seat.client.address,
      scheduler,
      transport: this.#transport,
      slow: write.operation === "upload",
      report: (report) => void reports.set(report.key, report),
    });
    this.#onCall?.(write.operation, resultOf(result));

    const refusal = !result.ok && result.refusal.kind === "rate-limited" && result.refusal;
    for (const meter of meters) {
      if (refusal) meter.cancel(scheduler.now(), reports.get(meter.limit.key));
      else meter.end(scheduler.now(), reports.get(meter.limit.key));
      this.#agenda.reconsider(meter);
    }
    if (refusal) this.#heed(refusal, seat, write.operation, calledAt);
    write.settle(result);
    this.wake(seat.client);
  }

  #heed(
    { key, retryAfterMs }: Extract<Refusal, { kind: "rate-limited" }>,
    seat: Seat,
    operation: Operation,
    calledAt: number,
  ): void {
    const now = this.#scheduler.now();
    const waitMs = retryAfterMs > MIN_WAIT_MS ? retryAfterMs : MIN_WAIT_MS;
    const named = key === undefined ? [] : [key];
    // Renames and reads have allowances of their own, with long waits that no answer should share.
    const isApart = operation === "setTitle" || operation === "readThread";
    for (const closed of isApart ? named : [seat.chatKey, ...named]) {
      this.#closedUntil.set(closed, Math.max(now + waitMs, this.#closedUntil.get(closed) ?? 0));
    }
    blame(this.#metersFor(seat, operation), { calledAt, now, waitMs });
  }

  #metersFor({ client, meters }: Seat, operation: Operation): readonly Meter[] {
    const known = meters.get(operation);
    if (known) return known;
    const found = this.#transport.limits(client.address, operation).map((it) => this.#meter(it));
    meters.set(operation, found);
    return found;
  }

  #meter(limit: RateLimit): Meter {
    const colon = limit.key.indexOf(":");
    const kind = colon < 0 ? "" : limit.key.slice(0, colon);
    if (kind && !this.#kinds.has(kind)) this.#kinds.set(kind, new SharedTrust());
    const meter = this.#meters.get(limit.key) ?? new Meter(limit, this.#kinds.get(kind));
    this.#meters.set(limit.key, meter);
    return meter;
  }

  /** Forgets quiet chats each time that their number has doubled, so memory follows activity. */
  #sweep(now: number): void {
    if (this.#meters.size + this.#closedUntil.size < this.#sweepSize) return;
    const inUse = new Set(
      [...this.#seats.values()].flatMap((it) => [...it.meters.values()].flat()),
    );
    for (const [key, meter] of this.#meters) {
      if (!inUse.has(meter) && meter.isIdle(now)) this.#meters.delete(key);
    }
    for (const [key, until] of this.#closedUntil) if (until <= now) this.#closedUntil.delete(key);
    this.#sweepSize = Math.max(FIRST_SWEEP_SIZE, 2 * (this.#meters.size + this.#closedUntil.size));
  }
}
