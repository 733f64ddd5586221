import type { SchedulerLike, Subscription } from "rxjs";
import { type Address, conversationKey } from "../contract/address.ts";
import type { Refusal } from "../contract/errors.ts";
import type { Operation, RateLimit } from "../contract/limits.ts";
import type { Call, Transport } from "../contract/transport.ts";
import { attempt, type Attempt } from "./attempt.ts";
import { Meter } from "./meter.ts";
import { byDesert, type Ranked } from "./priority.ts";

/** A platform that says to wait no time at all is still given this long. */
const MIN_WAIT_MS = 250;
const FIRST_SWEEP_SIZE = 256;

/** One call that a writer would like to make. */
export interface Write extends Ranked {
  readonly operation: Operation;
  readonly notBefore: number;
  /** The chat would do without it, so it may not spend the reserve. */
  readonly optional: boolean;
  call(call: Call): Promise<string | void>;
  settle(result: Attempt<string | void>): void;
}

/** Something that writes to one chat. The budget asks it what it wants, and never queues for it. */
export interface Client {
  readonly address: Address;
  /** What it would write. With `fresh`, the writes must be made from its newest state. */
  writes(fresh: boolean): readonly Write[];
}

/** Decides who writes next, across all the runs and chats of one account. */
export class Budget {
  readonly #transport: Transport;
  readonly #scheduler: SchedulerLike;
  readonly #clients = new Set<Client>();
  readonly #meters = new Map<string, Meter>();
  /** When each chat, or allowance, that the platform has closed opens again. */
  readonly #closedUntil = new Map<string, number>();
  #sweepSize = FIRST_SWEEP_SIZE;
  #timer: Subscription | undefined;
  #dueAt = Infinity;

  constructor(transport: Transport, scheduler: SchedulerLike) {
    this.#transport = transport;
    this.#scheduler = scheduler;
  }

  /** Serves the client, and keeps a reserve for its answer, until the returned function is called. */
  join(client: Client): () => void {
    const operations: Operation[] = this.#transport.edit ? ["send", "edit"] : ["send"];
    const held = new Set(operations.flatMap((it) => this.#metersFor(client.address, it)));
    for (const meter of held) meter.holders += 1;
    this.#clients.add(client);
    this.wake();
    return () => {
      if (!this.#clients.delete(client)) return;
      for (const meter of held) meter.holders -= 1;
      if (this.#clients.size > 0) this.wake();
      else this.#pumpAt(Infinity);
    };
  }

  /** Says that some client wants something new. */
  wake(): void {
    const now = this.#scheduler.now();
    if (now < this.#dueAt && this.#clients.size > 0) this.#pumpAt(now);
  }

  /** When the platform's own wait for such a call is over. */
  opensAt(address: Address, operation: Operation): number {
    const keys = this.#transport.limits(address, operation).map((limit) => limit.key);
    return Math.max(
      ...[this.#chatKey(address), ...keys].map((key) => this.#closedUntil.get(key) ?? 0),
    );
  }

  #pumpAt(time: number): void {
    this.#timer?.unsubscribe();
    this.#dueAt = time;
    if (time === Infinity) return;
    // A timer cannot be set for longer than 2³¹ ms, and waking early does no harm.
    const delay = Math.min(Math.ceil(time - this.#scheduler.now()), 2 ** 30);
    this.#timer = this.#scheduler.schedule(() => this.#pump(), delay);
  }

  #pump(): void {
    this.#dueAt = Infinity;
    const now = this.#scheduler.now();
    const offers = [...this.#clients]
      .flatMap((client) => client.writes(false).map((write) => ({ client, write })))
      .toSorted((a, b) => byDesert(a.write, b.write));

    let next = Infinity;
    for (const { client, write } of offers) {
      const readyAt = this.#readyAt(client.address, write, now);
      if (readyAt > now) {
        next = Math.min(next, readyAt);
        continue;
      }
      // The offer may be old. Its place goes to what the newest state wants for the same reason.
      const fresh = client
        .writes(true)
        .find(
          (it) => it.priority === write.priority && this.#readyAt(client.address, it, now) <= now,
        );
      if (fresh) void this.#perform(client.address, fresh);
      next = now;
    }
    this.#sweep(now);
    if (next < this.#dueAt && this.#clients.size > 0) this.#pumpAt(next);
  }

  #readyAt(address: Address, write: Write, now: number): number {
    if (write.notBefore > now) return write.notBefore;
    const meters = this.#metersFor(address, write.operation);
    const room = meters.map((meter) => meter.readyAt(now, write.optional));
    return Math.max(this.opensAt(address, write.operation), ...room);
  }

  async #perform(address: Address, write: Write): Promise<void> {
    const scheduler = this.#scheduler;
    const calledAt = scheduler.now();
    const meters = this.#metersFor(address, write.operation);
    for (const meter of meters) meter.begin(calledAt, write.optional);

    const result = await attempt((call) => write.call(call), {
      address,
      scheduler,
      transport: this.#transport,
      slow: write.operation === "upload",
      report: (limit) => this.#meters.get(limit.key)?.learn(limit, scheduler.now()),
    });

    if (!result.ok) this.#heed(result.refusal, address, write.operation, calledAt);
    for (const meter of meters) meter.end(scheduler.now());
    write.settle(result);
    this.wake();
  }

  #heed(refusal: Refusal, address: Address, operation: Operation, calledAt: number): void {
    if (refusal.kind !== "rate-limited") return;
    const now = this.#scheduler.now();
    const until = now + (refusal.retryAfterMs > MIN_WAIT_MS ? refusal.retryAfterMs : MIN_WAIT_MS);
    const meters = this.#metersFor(address, operation);
    const named = refusal.key === undefined ? [] : [refusal.key];
    // Renames and reads have allowances of their own, with long waits that no answer should share.
    const isApart = operation === "setTitle" || operation === "readThread";
    const closed = isApart ? named : [this.#chatKey(address), ...named];
    for (const key of closed) {
      this.#closedUntil.set(key, Math.max(until, this.#closedUntil.get(key) ?? 0));
    }
    const [fullest] = meters.toSorted((a, b) => b.load(now) - a.load(now));
    fullest?.slowDown(calledAt, now);
  }

  /** No channel's key starts with a space. */
  #chatKey(address: Address): string {
    return ` ${this.#transport.capabilities(address).separateThreads ? conversationKey(address) : address.chat}`;
  }

  #metersFor(address: Address, operation: Operation): Meter[] {
    return this.#transport.limits(address, operation).map((limit) => this.#meter(limit));
  }

  #meter(limit: RateLimit): Meter {
    const meter = this.#meters.get(limit.key) ?? new Meter(limit);
    this.#meters.set(limit.key, meter);
    return meter;
  }

  /** Forgets quiet chats each time that their number has doubled, so memory follows activity. */
  #sweep(now: number): void {
    if (this.#meters.size + this.#closedUntil.size < this.#sweepSize) return;
    for (const [key, meter] of this.#meters) if (meter.isIdle(now)) this.#meters.delete(key);
    for (const [key, until] of this.#closedUntil) if (until <= now) this.#closedUntil.delete(key);
    this.#sweepSize = Math.max(FIRST_SWEEP_SIZE, 2 * (this.#meters.size + this.#closedUntil.size));
  }
}
