import type { Logger, Settings, View } from "@underway/core";
import type { SchedulerLike, Subscription } from "rxjs";
import type { Attempt } from "../budget/attempt.ts";
import type { Budget, Client, Write } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import type { Activity, Transport } from "../contract/transport.ts";
import type { ChatRecord } from "../journal/journal.ts";
import { choose, type Chosen } from "./choose.ts";
import { Indicator } from "./indicator.ts";
import { type ButtonData, type FileRules, Layout } from "./layout.ts";
import { Ledger, type Pair } from "./ledger.ts";
import { logRefusal } from "./log.ts";
import { type NativeOptions, nativePreview } from "./native.ts";
import { finalCalls, pauseAfter } from "./pace.ts";
import { type NativePreview, ordinaryRoute } from "./route.ts";
import { createsMessage, Slot } from "./slot.ts";
import { Sweeper } from "./sweeper.ts";
import { type RunWrite, Turns } from "./turns.ts";
import { WHOLE_ANSWER_LANE } from "./uploads.ts";

/** After the end, delivery is given up once nothing could be written for this long. */
const DELIVERY_DEADLINE_MS = 600_000;
/** After this many failures, a long answer goes on in messages instead of as a file. */
const MAX_UPLOAD_FAILURES = 4;

/** What should be on screen now. */
interface Frame {
  readonly view: View;
  /** `idle` means that this is the last frame. */
  readonly activity: Activity;
}

export interface Delivery {
  readonly delivered: boolean;
  readonly undelivered: string;
  readonly unconfirmedSends: number;
}

export interface WriterOptions {
  readonly transport: Transport;
  readonly budget: Budget;
  readonly address: Address;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  readonly buttonData: ButtonData;
  /** Called only when a write is possible, with the time of the last alert since the answer began. */
  frame(alertedAt: number | undefined): Frame;
  /** Missing for a notice, which has no answer and no files. */
  readonly settings?: Pick<Settings, "maxAnswerMessages" | "strings">;
  /** Previews by the platform's own means, where this chat has any. */
  readonly native?: NativeOptions;
  /** The writers whose remaining messages must stand above the first of this one's. */
  readonly after: readonly Writer[];
  /** What an earlier process had written, to be taken over. */
  readonly earlier?: ChatRecord;
  /** Saves `record()`. A write waits for it, so that a crash cannot leave a message unaccounted for. */
  save?(): Promise<void>;
  onWrite?(): void;
  /** An open prompt cannot be shown whole. */
  onUnshowable?(prompt: number): void;
}

/**
 * Makes one chat match the newest frame. There is no path for the final answer and no flag that
 * says it was sent: whatever differs between wanted and confirmed is what remains to be written.
 */
export class Writer implements Client {
  readonly address: Address;
  /** Resolves when the chat matches the last frame, or delivery has been given up. */
  readonly done: Promise<Delivery>;
  readonly #options: Omit<WriterOptions, "after">;
  readonly #layout: Layout;
  readonly #ledger: Ledger;
  readonly #indicator: Indicator;
  readonly #sweeper: Sweeper;
  readonly #native: NativePreview | undefined;
  readonly #now = (): number => this.#options.scheduler.now();
  readonly #leave: () => void;
  #resolve: (delivery: Delivery) => void = () => {};

  #activity: Activity = "working";
  #writes: readonly Write[] = [];
  /** `stale` writes are good enough to hold a place in line, and `invalid` ones are not. */
  #plan: "fresh" | "stale" | "invalid" | "finished" = "invalid";
  readonly #turns = new Turns({
    now: this.#now,
    before: ({ operation }) => {
      this.review(true);
      return operation === "typing" ? undefined : this.#options.save?.();
    },
    after: ({ operation }, result) => {
      if (result.ok) this.#options.onWrite?.();
      else logRefusal(this.#options.logger, this.address, operation, result);
      if (createsMessage(operation)) void this.#options.save?.();
      this.review(true);
    },
  });
  /** Content is on offer, and will be made from the newest frame when its turn comes. */
  #textWaits = false;
  #owes = true;
  #after: readonly Writer[];
  /** The writers that have this one in their `after`. */
  readonly #followers = new Set<Writer>();
  #previews = 0;
  #doubts = 0;
  #uncut = false;
  #alertedAt: number | undefined;
  #deadline: { readonly at: number; readonly timer: Subscription } | undefined;
  #endedAt: number | undefined;

  constructor({ after, ...options }: WriterOptions) {
    const { transport, address } = options;
    this.address = address;
    this.#options = options;
    this.#after = after;
    for (const earlier of after) earlier.#followers.add(this);
    this.#layout = new Layout(transport, address, options.buttonData);
    this.#ledger = new Ledger(transport, address);
    this.#indicator = new Indicator(
      transport,
      transport.capabilities(address),
      options.earlier?.finished === false,
    );
    this.#sweeper = new Sweeper(transport);
    this.#native =
      options.native && nativePreview(transport, address, options.native, () => this.#activity);
    if (options.earlier) this.#restore(options.earlier);
    this.done = new Promise((resolve) => (this.#resolve = resolve));
    this.#leave = options.budget.join(this);
  }

  /** The frame has changed. This costs nothing, and keeps a stale frame from being sent. */
  touch(): void {
    if (this.#plan === "fresh") this.#plan = "stale";
  }

  /** Looks at the frame again. Unless that is `urgent`, text that waits its turn will do. */
  review(urgent: boolean): void {
    if (this.#plan === "finished") return;
    if (!urgent && this.#textWaits) return this.touch();
    this.#plan = "invalid";
    this.#options.budget.wake(this);
  }

  /** Whether the chat holds every message of the last frame that was looked at. */
  matches(): boolean {
    return this.#ledger.unmatched().length === 0;
  }

  record(): ChatRecord {
    return {
      messages: [...this.#ledger.records(), ...this.#sweeper.records()],
      alertedAt: this.#alertedAt,
      ...(this.#uncut && { uncut: true }),
      unconfirmedSends: this.#doubts,
      finished: !this.#owes,
    };
  }

  /** Gives up whatever has not been written. */
  abandon(): void {
    if (this.#plan !== "finished") this.writes(true);
    this.#finish();
  }

  writes(fresh: boolean): readonly Write[] {
    if (this.#plan === "invalid" || (fresh && this.#plan === "stale")) {
      this.#plan = "fresh";
      try {
        this.#replan();
      } catch (error) {
        this.#options.logger.error({ error }, "The channel could not render a message");
        this.#finish(true);
      }
      this.#releaseFollowers();
    }
    this.#after = this.#after.filter((earlier) => earlier.#owesMessage());
    if (this.#after.length === 0) return this.#writes;
    return this.#writes.filter(({ operation }) => !createsMessage(operation));
  }

  #restore({ messages, alertedAt, unconfirmedSends, uncut = false }: ChatRecord): void {
    const { idempotentSend = false } = this.#options.transport.capabilities(this.address);
    this.#alertedAt = alertedAt;
    this.#doubts = unconfirmedSends;
    this.#uncut = uncut;
    for (const message of messages) {
      const slot = Slot.from(message, idempotentSend, this.#now());
      this.#doubts += slot.doubts;
      if (message.lane === undefined) this.#sweeper.add(slot, this.#now());
      else this.#ledger.restore(message.lane, slot);
    }
  }

  #owesMessage(): boolean {
    if (this.#plan === "finished") return false;
    const unsent = ({ slot, wanted }: Pair): boolean =>
      slot.id === undefined && !slot.givenUp && wanted.role !== "status";
    return this.#plan === "invalid" || this.#ledger.pairs.some(unsent);
  }

  #releaseFollowers(): void {
    if (this.#followers.size === 0 || this.#owesMessage()) return;
    for (const follower of this.#followers) this.#options.budget.wake(follower);
  }

  #replan(): void {
    const now = this.#now();
    const { view, activity } = this.#options.frame(this.#alertedAt);
    const ended = activity === "idle";
    this.#activity = activity;
    if (ended && this.#endedAt === undefined) {
      this.#endedAt = now;
      this.#extendDeadline();
    }
    const wanted = this.#layout.arrange(view, this.#fileRules(ended));
    for (const slot of this.#ledger.match(wanted, now)) this.#sweeper.add(slot, now);

    for (const pair of this.#ledger.unmatched()) {
      if (this.#native?.covers(pair, now)) pair.slot.shown = pair.print;
    }

    const { content, status, maySweep } = choose(this.#ledger, ended);
    const offers = [
      content ? this.#write(content) : this.#upkeep(),
      status && this.#write(status),
      maySweep ? this.#sweeper.write(!ended, this.#now) : undefined,
      // While the answer is owed, the platform's status still tells the truth.
      ended && content ? undefined : this.#indicator.write(activity, this.#now),
    ];
    this.#writes = offers.flatMap((write, index) => this.#turns.offer(write, index === 0));
    this.#textWaits = this.#writes.some(({ priority }) => priority === content?.priority);

    if (!ended || this.#turns.busy) return;
    this.#owes = this.#writes.length > 0;
    const opensAt = ({ operation }: Write): number => this.#options.budget.opensAt(this, operation);
    const deadline = this.#deadline?.at ?? Infinity;
    if (this.#writes.every((write) => opensAt(write) > deadline)) this.#finish();
  }

  #fileRules(ended: boolean): FileRules | undefined {
    const { settings } = this.#options;
    if (!settings) return undefined;
    const whole = this.#ledger.slotIn(WHOLE_ANSWER_LANE);
    if (whole && whole.id === undefined && !whole.busy)
      this.#uncut ||= whole.givenUp || whole.failures >= MAX_UPLOAD_FAILURES;
    return {
      ended,
      strings: settings.strings,
      maxMessages: this.#uncut ? Infinity : settings.maxAnswerMessages,
      isRefused: (lane) => this.#ledger.slotIn(lane)?.givenUp === true,
    };
  }

  /** A native preview that needs a call although nothing has changed. */
  #upkeep(): RunWrite | undefined {
    for (const pair of this.#ledger.pairs) {
      const dueAt = this.#native?.dueAt(pair);
      const write = dueAt === undefined ? undefined : this.#write({ pair, priority: "status" });
      // Once the run has ended, an open stream is all that stands between it and its final form.
      if (write)
        return {
          ...write,
          notBefore: Math.max(write.notBefore, pair.wanted.provisional ? (dueAt ?? 0) : 0),
        };
    }
    return undefined;
  }

  #write({ pair, priority }: Chosen): RunWrite | undefined {
    const { slot } = pair;
    if (slot.busy) return undefined;
    // A send in doubt is repeated as it was, since the platform may answer with the first one.
    const sent = { ...(slot.unsettled ?? pair), slot };
    const route =
      this.#native?.route(pair, this.#now()) ?? ordinaryRoute(this.#options.transport, sent);
    const { operation } = route;
    const optional = this.#activity !== "idle" && (priority === "preview" || priority === "status");
    return {
      operation,
      priority,
      reserve: optional ? finalCalls(this.#ledger.pairs) : 0,
      since: priority === "answer" ? (this.#endedAt ?? slot.since) : slot.since,
      notBefore: Math.max(
        slot.retryAt,
        optional && !createsMessage(operation) ? slot.since + pauseAfter(this.#previews) : 0,
      ),
      begin: () => {
        slot.begin(operation);
        if (optional && operation !== "draft") this.#previews += 1;
      },
      call: (call) => route.call(call),
      settle: (result) => {
        slot.end();
        if (result.ok) this.#noteWrite(sent, operation);
        if (!route.settle?.(result, this.#now())) this.#settle(sent, result);
      },
    };
  }

  #noteWrite({ wanted }: Pair, operation: Operation): void {
    const now = this.#now();
    const isAnswer = wanted.role === "answer";
    const isNew = createsMessage(operation);
    this.#indicator.noteWrite(isNew, isAnswer, now);
    const alerts = isNew && wanted.alert && (isAnswer || this.#alertedAt !== undefined);
    if (alerts && this.#endedAt === undefined) this.#alertedAt = now;
    if (this.#deadline) this.#extendDeadline();
  }

  #settle(pair: Pair, result: Attempt<string | void>): void {
    const { slot, wanted } = pair;
    const now = this.#now();
    if (result.ok) return slot.confirm(result.value ?? undefined, pair.print, now);

    const { doubts } = slot;
    const { idempotentSend = false } = this.#options.transport.capabilities(this.address);
    const consequence = slot.fail(pair, result, idempotentSend, now);
    this.#doubts += slot.doubts - doubts;
    if (consequence === "vacated" || consequence === "frozen")
      this.#ledger.vacate(wanted.lane, slot, consequence === "frozen");
    if (consequence === "frozen") this.#sweeper.add(slot, now);
    if (consequence === "closed" && this.#endedAt !== undefined) {
      for (const it of this.#ledger.pairs) it.slot.givenUp ||= it.slot.id === undefined;
    }
    if (slot.givenUp && wanted.prompt !== undefined) this.#options.onUnshowable?.(wanted.prompt);
  }

  #extendDeadline(): void {
    if (this.#plan === "finished") return;
    this.#deadline?.timer.unsubscribe();
    const timer = this.#options.scheduler.schedule(() => this.#finish(), DELIVERY_DEADLINE_MS);
    this.#deadline = { at: this.#now() + DELIVERY_DEADLINE_MS, timer };
  }

  #finish(broken = false): void {
    this.#plan = "finished";
    this.#writes = [];
    this.#deadline?.timer.unsubscribe();
    this.#leave();
    this.#releaseFollowers();
    const undelivered = this.#ledger.undelivered();
    this.#resolve({
      delivered: undelivered === undefined && !broken,
      undelivered: undelivered ?? "",
      unconfirmedSends: this.#doubts,
    });
  }
}
