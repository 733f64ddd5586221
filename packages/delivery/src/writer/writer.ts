import type { Logger, View } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import type { Budget, Client, Write } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Activity, Transport } from "../contract/transport.ts";
import type { ChatRecord } from "../journal/journal.ts";
import { choose } from "./choose.ts";
import { Deadline } from "./deadline.ts";
import { Indicator } from "./indicator.ts";
import { type ButtonData, Layout } from "./layout.ts";
import { Ledger, type Pair } from "./ledger.ts";
import { logRefusal } from "./log.ts";
import { type NativeOptions, nativePreview } from "./native.ts";
import { Overflow, type OverflowSettings } from "./overflow.ts";
import type { NativePreview } from "./route.ts";
import { Scribe } from "./scribe.ts";
import { createsMessage } from "./slot.ts";
import { Sweeper } from "./sweeper.ts";
import { Turns } from "./turns.ts";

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
  readonly settings?: OverflowSettings;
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
  readonly #overflow: Overflow;
  readonly #scribe: Scribe;
  readonly #deadline: Deadline;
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
    this.#overflow = new Overflow(this.#ledger, options.earlier?.uncut);
    this.#deadline = new Deadline(options.scheduler, () => this.#finish());
    this.#scribe = new Scribe({
      transport,
      address,
      ledger: this.#ledger,
      sweeper: this.#sweeper,
      native: this.#native,
      now: this.#now,
      endedAt: () => this.#endedAt,
      onWritten: (isNewMessage, isAnswer) => {
        this.#indicator.noteWrite(isNewMessage, isAnswer, this.#now());
        this.#deadline.extend();
      },
      onUnshowable: (prompt) => options.onUnshowable?.(prompt),
    });
    if (options.earlier) this.#scribe.restore(options.earlier);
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
      alertedAt: this.#scribe.alertedAt,
      ...(this.#overflow.uncut && { uncut: true }),
      unconfirmedSends: this.#scribe.doubts,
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
    const { view, activity } = this.#options.frame(this.#scribe.alertedAt);
    const ended = activity === "idle";
    this.#activity = activity;
    if (ended && this.#endedAt === undefined) {
      this.#endedAt = now;
      this.#deadline.start();
    }
    const { settings } = this.#options;
    const wanted = this.#layout.arrange(view, settings && this.#overflow.rules(settings, ended));
    for (const slot of this.#ledger.match(wanted, now)) this.#sweeper.add(slot, now);

    for (const pair of this.#ledger.unmatched()) {
      if (this.#native?.covers(pair, now)) pair.slot.shown = pair.print;
    }

    const { content, status, maySweep } = choose(this.#ledger, ended);
    const offers = [
      content ? this.#scribe.write(content) : this.#scribe.upkeep(),
      status && this.#scribe.write(status),
      maySweep ? this.#sweeper.write(!ended, this.#now) : undefined,
      // While the answer is owed, the platform's status still tells the truth.
      ended && content ? undefined : this.#indicator.write(activity, this.#now),
    ];
    this.#writes = offers.flatMap((write, index) => this.#turns.offer(write, index === 0));
    this.#textWaits = this.#writes.some(({ priority }) => priority === content?.priority);

    if (!ended || this.#turns.busy) return;
    this.#owes = this.#writes.length > 0;
    const opensAt = ({ operation }: Write): number => this.#options.budget.opensAt(this, operation);
    if (this.#writes.every((write) => opensAt(write) > this.#deadline.at)) this.#finish();
  }

  #finish(broken = false): void {
    this.#plan = "finished";
    this.#writes = [];
    this.#deadline.cancel();
    this.#leave();
    this.#releaseFollowers();
    const undelivered = this.#ledger.undelivered();
    this.#resolve({
      delivered: undelivered === undefined && !broken,
      undelivered: undelivered ?? "",
      unconfirmedSends: this.#scribe.doubts,
    });
  }
}
