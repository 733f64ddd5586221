import type { SchedulerLike, Subscription } from "rxjs";
import { type Address, conversationKey } from "../contract/address.ts";
import type { Refusal } from "../contract/errors.ts";
import type { LimitReport, Operation, RateLimit } from "../contract/limits.ts";
import type { Call, Transport } from "../contract/transport.ts";
import { AccountPause } from "./account-pause.ts";
import { attempt, type Attempt, type CallListener, resultOf } from "./attempt.ts";
import { blame } from "./blame.ts";
import { Meter } from "./meter.ts";
import type { Ranked } from "./priority.ts";
import { OfferQueue, type QueueItem } from "./queue.ts";
import { SharedThrottle } from "./throttle.ts";

/** The shortest wait after a 429, even if the platform asks for none. */
const MIN_WAIT_MS = 250;
const FIRST_PRUNE_SIZE = 256;
/** How many clients are asked for their writes before the event loop gets a turn. */
const ASKED_PER_TURN = 100;

/** A kind of call that the budget counts. A reaction spends the allowances of `Reactions.limits`. */
export type CountedCall = Operation | "react";

/** One call that a writer would like to make. */
export interface Write<Kind extends CountedCall = Operation> extends Ranked {
  readonly operation: Kind;
  readonly notBefore: number;
  /** How many calls it must leave for each answer still to come. Zero for a write that is needed. */
  readonly reserve: number;
  call(call: Call): Promise<string | void>;
  settle(result: Attempt<string | void>): void;
}

/** Something that writes to one chat. The budget asks for its writes when one can be made. */
export interface Client {
  readonly address: Address;
  /** It will never write an answer, so no calls are reserved for it. */
  readonly needsNoReserve?: boolean;
  /** It goes on from an earlier process, which may have been writing until this one began. */
  readonly takesOver?: boolean;
  /** What it would write. With `fresh`, the writes must be made from its newest state. */
  writes(fresh: boolean): readonly Write<CountedCall>[];
}

/** A client that has joined, and what the budget keeps for it. */
interface Member {
  readonly client: Client;
  readonly chatKey: string;
  readonly meters: Map<CountedCall, readonly Meter[]>;
  items: readonly QueueItem<Offer>[];
}

interface Offer {
  readonly member: Member;
  readonly write: Write<CountedCall>;
}

/** Decides who writes next, across all the runs and chats of one account. */
export class Budget {
  readonly #transport: Transport;
  readonly #scheduler: SchedulerLike;
  readonly #onCall: CallListener | undefined;
  readonly #startedAt: number;
  readonly #members = new Map<Client, Member>();
  /** The members whose offers are out of date. */
  readonly #changed = new Set<Member>();
  readonly #queue = new OfferQueue<Offer>();
  readonly #meters = new Map<string, Meter>();
  readonly #throttles = new Map<string, SharedThrottle>();
  /** When each chat, or allowance, that the platform has closed opens again. */
  readonly #closedUntil = new Map<string, number>();
  readonly #accountPause = new AccountPause();
  /** The latest reading of the scheduler, and how far it has stepped back in all. */
  #lastReading = -Infinity;
  #steppedBackMs = 0;
  #pruneSize = FIRST_PRUNE_SIZE;
  #timer: Subscription | undefined;
  #dueAt = Infinity;
  #asksLeft = 0;

  constructor(transport: Transport, scheduler: SchedulerLike, onCall?: CallListener) {
    this.#transport = transport;
    this.#scheduler = scheduler;
    this.#onCall = onCall;
    this.#startedAt = this.now();
  }

  /** The scheduler's time, except that it never steps back. The times of a `Write` are in these terms. */
  now(): number {
    const reading = this.#scheduler.now();
    this.#steppedBackMs += Math.max(0, this.#lastReading - reading);
    this.#lastReading = reading;
    return reading + this.#steppedBackMs;
  }

  /** Serves the client, and keeps a reserve for its answer, until the returned function is called. */
  join(client: Client): () => void {
    const { address } = client;
    const { separateThreads } = this.#transport.capabilities(address);
    // The space keeps this key apart from those of a channel's allowances.
    const chatKey = ` ${separateThreads ? conversationKey(address) : address.chat}`;
    const member: Member = { client, chatKey, meters: new Map(), items: [] };
    const held = new Set(client.needsNoReserve ? [] : this.#answerMeters(member));
    for (const meter of held) {
      meter.hold(this.now());
      if (client.takesOver) meter.assumeSpent(this.#startedAt);
    }
    this.#members.set(client, member);
    this.wake(client);
    return () => {
      if (!this.#members.delete(client)) return;
      this.#changed.delete(member);
      this.#offer(member, []);
      for (const meter of held) {
        meter.release();
        this.#queue.reconsider(meter);
      }
      this.#scheduleServing(this.now());
    };
  }

  /** Says that the client wants something new. */
  wake(client: Client): void {
    const member = this.#members.get(client);
    if (member) this.#changed.add(member);
    this.#scheduleServing(this.now());
  }

  /** When such a call may be made again, after a 429 or a refusal of the whole account. */
  opensAt(client: Client, operation: CountedCall): number {
    const member = this.#members.get(client);
    return member ? this.#opensAt(member, operation) : 0;
  }

  #opensAt(member: Member, operation: CountedCall): number {
    let at = Math.max(this.#accountPause.until, this.#closedUntil.get(member.chatKey) ?? 0);
    for (const { limit } of this.#metersFor(member, operation)) {
      at = Math.max(at, this.#closedUntil.get(limit.key) ?? 0);
    }
    return at;
  }

  #scheduleServing(time: number): void {
    const isIdle = this.#members.size === 0;
    if (time >= this.#dueAt && !isIdle) return;
    this.#timer?.unsubscribe();
    this.#dueAt = isIdle ? Infinity : time;
    if (isIdle) return;
    // A timer cannot be set for longer than 2³¹ ms, and waking early does no harm.
    const delay = Math.min(Math.max(0, Math.ceil(time - this.now())), 2 ** 30);
    this.#timer = this.#scheduler.schedule(() => this.#serveAll(), delay);
  }

  #serveAll(): void {
    const now = this.now();
    const lateMs = Math.max(0, now - this.#dueAt);
    // A client that wakes meanwhile is served by this loop, and needs no timer.
    this.#dueAt = -Infinity;
    this.#asksLeft = ASKED_PER_TURN;
    try {
      for (let item = this.#next(now); item; item = this.#next(now)) this.#serve(item, now, lateMs);
      this.#prune(now);
    } finally {
      this.#dueAt = Infinity;
      this.#scheduleServing(this.#changed.size > 0 ? now : this.#queue.nextAt);
    }
  }

  #next(now: number): QueueItem<Offer> | undefined {
    for (const member of this.#changed) {
      if (this.#asksLeft-- <= 0) break;
      this.#changed.delete(member);
      this.#offer(member, member.client.writes(false));
    }
    return this.#queue.next(now);
  }

  #offer(member: Member, writes: readonly Write<CountedCall>[]): void {
    for (const item of member.items) this.#queue.remove(item);
    member.items = writes.map((write) => this.#queue.add({ member, write }));
  }

  #serve(item: QueueItem<Offer>, now: number, lateMs: number): void {
    const { member, write } = item.offer;
    const { at, meter } = this.#readyAt(member, write, now);
    if (at > now) return this.#queue.postpone(item, at, meter);
    // The offer may be out of date, so make the newest write of the same priority instead.
    const fresh = member.client
      .writes(true)
      .find((it) => it.priority === write.priority && this.#readyAt(member, it, now).at <= now);
    if (fresh) void this.#perform(member, fresh, lateMs);
    this.#offer(member, []);
    this.wake(member.client);
  }

  /** The earliest that the write can be made, and the allowance that holds it up, if one does. */
  #readyAt(member: Member, write: Write<CountedCall>, now: number): { at: number; meter?: Meter } {
    const opensAt = Math.max(write.notBefore, this.#opensAt(member, write.operation));
    if (opensAt > now) return { at: opensAt };
    let latest: { at: number; meter?: Meter } = { at: now };
    for (const meter of this.#metersFor(member, write.operation)) {
      const at = meter.readyAt(now, write.reserve);
      if (at > latest.at) latest = { at, meter };
    }
    return latest;
  }

  async #perform(member: Member, write: Write<CountedCall>, lateMs: number): Promise<void> {
    const calledAt = this.now();
    const meters = this.#metersFor(member, write.operation);
    for (const meter of meters) meter.begin(calledAt, write.reserve, lateMs);

    const reports = new Map<string, LimitReport>();
    const result = await attempt((call) => write.call(call), {
      address: member.client.address,
      scheduler: this.#scheduler,
      transport: this.#transport,
      slow: write.operation === "upload",
      report: (report) => void reports.set(report.key, report),
    });
    if (write.operation !== "react") this.#onCall?.(write.operation, resultOf(result));

    const refusal = !result.ok && result.refusal.kind === "rate-limited" && result.refusal;
    for (const meter of meters) {
      if (refusal) meter.cancel(this.now(), reports.get(meter.limit.key));
      else meter.end(this.now(), reports.get(meter.limit.key));
      this.#queue.reconsider(meter);
    }
    if (refusal) this.#obeyRateLimit(refusal, member, write.operation, calledAt);
    this.#accountPause.note(result, calledAt, this.now());
    write.settle(result);
    this.wake(member.client);
  }

  #obeyRateLimit(
    { key, retryAfterMs }: Extract<Refusal, { kind: "rate-limited" }>,
    member: Member,
    operation: CountedCall,
    calledAt: number,
  ): void {
    const now = this.now();
    const waitMs = retryAfterMs > MIN_WAIT_MS ? retryAfterMs : MIN_WAIT_MS;
    const named = key === undefined ? [] : [key];
    // These have their own allowances and long waits, which must not close the chat.
    const isApart = operation === "setTitle" || operation === "readThread" || operation === "react";
    for (const closed of isApart ? named : [member.chatKey, ...named]) {
      this.#closedUntil.set(closed, Math.max(now + waitMs, this.#closedUntil.get(closed) ?? 0));
    }
    // A refused reaction must not slow the answers.
    const spared = operation === "react" ? this.#answerMeters(member) : [];
    const suspects = this.#metersFor(member, operation).filter((it) => !spared.includes(it));
    blame(suspects, { calledAt, now, waitMs });
  }

  #answerMeters(member: Member): readonly Meter[] {
    const operations: Operation[] = this.#transport.edit ? ["send", "edit"] : ["send"];
    if (this.#transport.stream) operations.push("appendStream");
    return operations.flatMap((it) => this.#metersFor(member, it));
  }

  #metersFor({ client, meters }: Member, operation: CountedCall): readonly Meter[] {
    const known = meters.get(operation);
    if (known) return known;
    const limits =
      operation === "react"
        ? (this.#transport.reactions?.limits(client.address) ?? [])
        : this.#transport.limits(client.address, operation);
    const found = limits.map((it) => this.#meter(it));
    meters.set(operation, found);
    return found;
  }

  #meter(limit: RateLimit): Meter {
    const colon = limit.key.indexOf(":");
    const kind = colon < 0 ? "" : limit.key.slice(0, colon);
    if (kind && !this.#throttles.has(kind)) this.#throttles.set(kind, new SharedThrottle());
    const meter = this.#meters.get(limit.key) ?? new Meter(limit, this.#throttles.get(kind));
    this.#meters.set(limit.key, meter);
    return meter;
  }

  /** Forgets quiet chats each time that their number has doubled, so memory follows activity. */
  #prune(now: number): void {
    if (this.#meters.size + this.#closedUntil.size < this.#pruneSize) return;
    const inUse = new Set(
      [...this.#members.values()].flatMap((it) => [...it.meters.values()].flat()),
    );
    for (const [key, meter] of this.#meters) {
      if (!inUse.has(meter) && meter.isIdle(now)) this.#meters.delete(key);
    }
    for (const [key, until] of this.#closedUntil) if (until <= now) this.#closedUntil.delete(key);
    this.#pruneSize = Math.max(FIRST_PRUNE_SIZE, 2 * (this.#meters.size + this.#closedUntil.size));
  }
}
