import type { Logger } from "@underway/core";
import type { View } from "@underway/core/view";
import type { SchedulerLike } from "rxjs";
import { isAccountWide } from "../budget/attempt.ts";
import type { Budget, Client, Write } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Activity, Transport } from "../contract/transport.ts";
import type { ChatRecord } from "../journal/journal.ts";
import { choose } from "./choose.ts";
import { Cleanup } from "./cleanup.ts";
import { Deadline } from "./deadline.ts";
import { InFlight } from "./in-flight.ts";
import { Indicator } from "./indicator.ts";
import { type ButtonData, Layout } from "./layout.ts";
import { logRefusal } from "./log.ts";
import { MessageWrites } from "./messages.ts";
import type { NativePreview } from "./native/preview.ts";
import { type NativeOptions, selectNativePreview } from "./native/select.ts";
import { Overflow, type OverflowSettings } from "./overflow.ts";
import { OVERFLOW_RESERVE } from "./preview-pace.ts";
import { createsMessage } from "./slot.ts";
import { type Pair, Slots } from "./slots.ts";

/** An ended run whose account is refused waits out no longer pause than this. The rest stays owed. */
const MAX_ACCOUNT_WAIT_MS = 10_000;

/** What should be on screen now. */
interface Frame {
  readonly view: View;
  /** `idle` means that this is the last frame. */
  readonly activity: Activity;
  /** In the last frame of a run, one line on how it ended. */
  readonly outcome?: string;
}

/** What became of the answer in the chat. `RunResult` describes the fields. */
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
  onWrite?(operation: Write["operation"]): void;
  /** An open prompt cannot be shown whole. */
  onUnshowable?(prompt: number): void;
}

/**
 * Makes one chat match the newest frame. There is no path for the final answer and no flag that
 * says it was sent: whatever differs between wanted and confirmed is what remains to be written.
 */
export class Writer implements Client {
  readonly address: Address;
  readonly takesOver: boolean;
  /** Resolves when the chat matches the last frame, or delivery has been given up. */
  readonly done: Promise<Delivery>;
  readonly #options: Omit<WriterOptions, "after">;
  readonly #layout: Layout;
  readonly #slots: Slots;
  readonly #indicator: Indicator;
  readonly #cleanup: Cleanup;
  readonly #native: NativePreview | undefined;
  readonly #overflow: Overflow;
  readonly #messages: MessageWrites;
  readonly #deadline: Deadline;
  readonly #now = (): number => this.#options.budget.now();
  readonly #leave: () => void;
  #resolve: (delivery: Delivery) => void = () => {};

  #activity: Activity = "working";
  #writes: readonly Write[] = [];
  /** The state of `#writes`. `stale` ones may keep their place in the budget's queue; `invalid` not. */
  #plan: "fresh" | "stale" | "invalid" | "finished" = "invalid";
  readonly #inFlight = new InFlight({
    now: this.#now,
    before: ({ operation }) => {
      this.review(true);
      return operation === "typing" ? undefined : this.#options.save?.();
    },
    after: ({ operation }, result) => {
      this.#isAccountRefused = !result.ok && isAccountWide(result.refusal);
      if (result.ok) this.#options.onWrite?.(operation);
      else logRefusal(this.#options.logger, this.address, operation, result);
      if (createsMessage(operation)) void this.#options.save?.();
      this.review(true);
    },
  });
  /** A write of content is queued. It is planned again from the newest frame before it is made. */
  #textWaits = false;
  /** Whether another attempt, or another process, would have anything left to write. */
  #owes = true;
  /** Its latest call was refused along with the whole account. */
  #isAccountRefused = false;
  #after: readonly Writer[];
  /** The writers that have this one in their `after`. */
  readonly #followers = new Set<Writer>();
  #endedAt: number | undefined;
  #isLeaving = false;
  /** When the reader was last alerted, from the start of the answer on. */
  #alertedAt: number | undefined;

  constructor({ after, ...options }: WriterOptions) {
    const { transport, address } = options;
    this.address = address;
    this.takesOver = options.earlier !== undefined;
    this.#options = options;
    this.#after = after;
    for (const above of after) above.#followers.add(this);
    const { earlier, native } = options;
    const now = this.#now;
    const slots = (this.#slots = new Slots(transport, address));
    const capabilities = transport.capabilities(address);
    const activity = (): Activity => this.#activity;
    this.#alertedAt = earlier?.alertedAt;
    this.#layout = new Layout(transport, address, options.buttonData);
    this.#indicator = new Indicator(transport, capabilities, earlier?.finished === false);
    this.#cleanup = new Cleanup(transport, slots.retired, now);
    this.#native = native && selectNativePreview(transport, address, { ...native, now, activity });
    this.#overflow = new Overflow(slots, earlier?.uncut);
    this.#deadline = new Deadline(options.scheduler, now, () => this.#finish());
    this.#messages = new MessageWrites({
      transport,
      slots,
      native: this.#native,
      earlier,
      now,
      endedAt: () => this.#endedAt,
      onWritten: (pair, isNewMessage) => this.#noteWrite(pair, isNewMessage),
      onUnshowable: (prompt) => options.onUnshowable?.(prompt),
    });
    this.done = new Promise((resolve) => (this.#resolve = resolve));
    this.#leave = options.budget.join(this);
  }

  /** Notes that the frame has changed, so that no older one is sent. It is cheap to call. */
  touch(): void {
    if (this.#plan === "fresh") this.#plan = "stale";
  }

  /** Plans again from the newest frame. Unless `urgent`, that is left to a queued write of content. */
  review(urgent: boolean): void {
    if (this.#plan === "finished") return;
    if (!urgent && this.#textWaits) return this.touch();
    this.#plan = "invalid";
    this.#options.budget.wake(this);
  }

  /** Whether the chat holds every message of the last frame that was looked at. */
  matches(): boolean {
    return this.#slots.unmatched().length === 0;
  }

  record(): ChatRecord {
    return {
      messages: this.#slots.records(),
      alertedAt: this.#alertedAt,
      ...(this.#overflow.uncut && { uncut: true }),
      unconfirmedSends: this.#messages.doubts,
      finished: !this.#owes,
    };
  }

  /** Finishes once the chat matches the current frame, though that is not the last. */
  leave(): void {
    this.#isLeaving = true;
    this.review(true);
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
    return this.#plan === "invalid" || this.#slots.pairs.some(unsent);
  }

  #releaseFollowers(): void {
    if (this.#followers.size === 0 || this.#owesMessage()) return;
    for (const follower of this.#followers) this.#options.budget.wake(follower);
  }

  #noteWrite({ wanted }: Pair, isNew: boolean): void {
    const isAnswer = wanted.role === "answer";
    // A status alerts only where it is going to become the answer.
    const beginsAnswer = isAnswer || wanted.role === "status";
    const alerts = isNew && wanted.alert && (beginsAnswer || this.#alertedAt !== undefined);
    if (alerts && this.#endedAt === undefined) this.#alertedAt = this.#options.scheduler.now();
    this.#indicator.noteWrite(isNew, isAnswer, this.#now());
    this.#deadline.extend();
  }

  #replan(): void {
    const now = this.#now();
    const { view, activity, outcome } = this.#options.frame(this.#alertedAt);
    const ended = activity === "idle";
    this.#activity = activity;
    if (ended && this.#endedAt === undefined) {
      this.#endedAt = now;
      this.#deadline.start();
    }
    const { settings } = this.#options;
    const wanted = this.#layout.arrange(view, settings && this.#overflow.rules(settings, ended));
    this.#slots.match(wanted, now);

    for (const pair of this.#slots.unmatched()) {
      if (this.#native?.covers?.(pair))
        pair.slot.apply({ type: "covered", digest: pair.digest }, now);
    }

    const { content, status, mayCleanUp } = choose(this.#slots, ended);
    const planned = [
      content ? this.#messages.plan(content) : this.#messages.planUpkeep(),
      status && this.#messages.plan(status),
      mayCleanUp ? this.#cleanup.plan(!ended, outcome) : undefined,
      // The platform's status goes on saying "working" until the answer is there.
      ended && content ? undefined : this.#indicator.plan(activity, this.#now),
    ];
    this.#writes = planned.flatMap((write, index) => this.#inFlight.offer(write, index === 0));
    this.#textWaits = this.#writes.some(
      (write) => write.priority === content?.priority && !mayBeOvertaken(write),
    );

    if (this.#isLeaving && !content && !status && this.#inFlight.isEmpty) return this.#finish();
    // A first write that waits for its line is planned again when it is due, even with no new text.
    if (this.#writes.some((it) => it.priority === "first" && it.notBefore > now)) this.touch();

    if (!ended || !this.#inFlight.isEmpty) return;
    this.#owes = this.#writes.length > 0;
    const opensAt = ({ operation }: Write): number => this.#options.budget.opensAt(this, operation);
    const latest = this.#isAccountRefused ? now + MAX_ACCOUNT_WAIT_MS : this.#deadline.at;
    if (this.#writes.every((write) => opensAt(write) > latest)) this.#finish();
  }

  #finish(broken = false): void {
    this.#plan = "finished";
    this.#writes = [];
    this.#deadline.cancel();
    this.#leave();
    this.#releaseFollowers();
    const undelivered = this.#slots.undelivered();
    this.#resolve({
      delivered: undelivered === undefined && !broken,
      undelivered: undelivered ?? "",
      unconfirmedSends: this.#messages.doubts,
    });
  }
}

/** A long draft may fill its message while it waits. That message has another allowance, and can go at once. */
function mayBeOvertaken({ operation, reserve }: Write): boolean {
  return operation === "draft" && reserve === OVERFLOW_RESERVE;
}
