import type { InboundMessage } from "@underway/delivery";
import { isBareForward, MAX_PARTS, QUIET_MS, senderKey } from "@underway/delivery/internal";
import { LRUCache } from "lru-cache";
import type { SchedulerLike } from "rxjs";
import type { Conversations } from "../conversation/conversations.ts";
import type { Job } from "../job/job.ts";
import { pause } from "../timing/wait.ts";

const MAX_SENDERS = 1000;

export interface CommentsContext {
  readonly scheduler: SchedulerLike;
  readonly conversations: Conversations;
}

/** A request that forwards may still follow, until `endsAt`. */
interface Comment {
  readonly job: Job;
  readonly endsAt: number;
  readonly hasForwards: boolean;
}

/**
 * Joins forwards to the comment that came just before them, as Telegram's apps send the two. A
 * comment looks like any other message, so it is not held back: it is caught up with.
 */
export class Comments {
  readonly #context: CommentsContext;
  /** Both by `senderKey`. */
  readonly #latest = new LRUCache<string, Comment>({ max: MAX_SENDERS });
  readonly #arriving = new Map<string, Promise<void>>();

  constructor(context: CommentsContext) {
    this.#context = context;
  }

  /** Notes a message that has been routed. It is its sender's comment if it became a request. */
  note(job: Job): void {
    const key = senderKey(job.message);
    if (!job.isWaiting || !job.isOnlyText) this.#latest.delete(key);
    else this.#latest.set(key, { job, endsAt: this.#quietAt(), hasForwards: false });
  }

  /** Keeps its sender's comment from starting while a forward is being taken in. */
  noteArrival(message: InboundMessage, taken: Promise<void>): void {
    if (!isBareForward(message)) return;
    const key = senderKey(message);
    const leave = (): void => {
      if (this.#arriving.get(key) === done) this.#arriving.delete(key);
    };
    const done = taken.then(leave, leave);
    this.#arriving.set(key, done);
  }

  /** Whether the message is a forward that was sent with a comment. */
  precede(message: InboundMessage): boolean {
    return isBareForward(message) && this.#commentOf(message) !== undefined;
  }

  /** Makes one request of a forward and its comment, unless that has begun to be answered. */
  async join(forward: Job): Promise<boolean> {
    const comment = this.#commentOf(forward.message)?.job;
    if (comment?.conversationId !== forward.conversationId) return false;
    if (comment.parts.length >= MAX_PARTS) return false;
    const waits = comment.isWaiting;
    if (!waits && !comment.withdraw()) return false;

    const job = waits ? comment : forward;
    this.#latest.set(senderKey(job.message), { job, endsAt: this.#quietAt(), hasForwards: true });
    const stored = job.merge([comment, forward], "queued");
    if (!waits) this.#context.conversations.submit(job, "takeOver");
    await stored;
    return true;
  }

  /** What a job must wait for before it starts, if more of it may be on the way. */
  partsDue(job: Job): Promise<void> | undefined {
    const { scheduler } = this.#context;
    const comment = this.#commentOf(job.message);
    if (comment?.job !== job) return undefined;
    if (comment.hasForwards) return pause(comment.endsAt - scheduler.now(), scheduler, job.signal);
    return this.#arriving.get(senderKey(job.message));
  }

  #commentOf(message: InboundMessage): Comment | undefined {
    const comment = this.#latest.get(senderKey(message));
    return comment && comment.endsAt > this.#context.scheduler.now() ? comment : undefined;
  }

  #quietAt(): number {
    return this.#context.scheduler.now() + QUIET_MS;
  }
}
