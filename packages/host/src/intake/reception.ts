import type { User } from "@underway/core";
import { KeyedQueue } from "@underway/core/internal";
import {
  type Address,
  conversationKey,
  type Inbound,
  type InboundMessage,
} from "@underway/delivery";
import {
  continuationOf,
  mayBeFollowed,
  RequestParts,
  type WholeRequest,
} from "@underway/delivery/internal";
import { LRUCache } from "lru-cache";
import { firstValueFrom, timer } from "rxjs";
import { commandIn } from "../commands/parse.ts";
import type { Job } from "../job/job.ts";
import type { JobRecord } from "../store/job-record.ts";
import { messageKey } from "../store/records.ts";
import { TurnQueue } from "../timing/turn-queue.ts";
import { admit } from "./access.ts";
import { type Arrival, arrive } from "./arrival.ts";
import { Comments } from "./comments.ts";
import { takePress } from "./presses.ts";
import { recoverJobs, type RecoveryContext } from "./recovery.ts";
import { asksSomething, Router, type RouterContext } from "./router.ts";
import { Strangers } from "./strangers.ts";

const MAX_UNCLAIMED = 1000;
const REJECTION_INTERVAL_MS = 1000;
/** A longer message that looks like a command may be the end of a split text. */
const MAX_SHORT_COMMAND_CHARS = 200;

type ReceptionContext = RouterContext & RecoveryContext;

/** Brings each message of one account to the router once, if it is admitted and once it is stored. */
export class Reception {
  readonly #context: ReceptionContext;
  readonly #router: Router;
  readonly #strangers: Strangers;
  /** Keeps each conversation in order, so that /stop finds the message sent just before it. */
  readonly #inOrder = new KeyedQueue();
  readonly #turns = new TurnQueue();
  /** Each part is in the store while it waits, so a restart loses none. */
  readonly #parts: RequestParts<Arrival>;
  readonly #comments: Comments;
  /** The messages that were dealt with although the store would not take their claim. */
  readonly #unclaimed = new LRUCache<string, true>({ max: MAX_UNCLAIMED });
  /** When each message that is left with the platform was last rejected. */
  readonly #rejectedAt = new LRUCache<string, number>({ max: MAX_UNCLAIMED });

  constructor(context: ReceptionContext) {
    this.#context = context;
    this.#router = new Router(context);
    this.#strangers = new Strangers(context);
    this.#comments = new Comments(context);
    this.#parts = new RequestParts(context.scheduler, (whole) => {
      void this.#inOrder.run(conversationKey(whole.message.address), () => this.#merge(whole));
    });
  }

  /** Takes up what earlier connections left, or rejects if the store fails. */
  recover(): Promise<void> {
    return recoverJobs(this.#context, (arrival) =>
      this.#isLetIn(arrival) ? this.#gather(arrival) : this.#turnAway(arrival),
    );
  }

  /** Rejects if a message could not be stored and the platform will deliver it again. */
  async receive(inbound: Inbound): Promise<void> {
    if (inbound.type !== "message") return takePress(inbound, this.#context);
    const { address } = inbound;
    // A message that opens a thread may be the last part of a request that began outside it.
    const outside = address.newThread && this.#inOrder.pending(address.chat);
    const taken = this.#inOrder.run(conversationKey(address), async () => {
      if (outside) await outside;
      // The rest of a request must not wait behind a burst, or it would miss its first part.
      if (!this.#parts.expects(inbound) && !this.#comments.precede(inbound))
        await this.#turns.pass();
      await this.#take(inbound);
    });
    this.#comments.noteArrival(inbound, taken);
    try {
      await taken;
    } catch (error) {
      await this.#paceRejection(messageKey(inbound));
      throw error;
    }
  }

  /** Queues a job from `send --wait`, unless it is taken or withdrawn. Rejects if the store fails. */
  takeSent(record: JobRecord): Promise<void> {
    return this.#inOrder.run(conversationKey(record.message.address), async () => {
      const { job } = await arrive(record, {}, this.#context);
      const isNew = await job.claim().catch((error: unknown) => {
        // The write may have been made after all, so its record is not taken out.
        job.park();
        throw error;
      });
      if (isNew) this.#context.conversations.submit(job, "enqueue");
    });
  }

  /** Resolves once no message is being let in or stored. */
  taken(): Promise<void> {
    return this.#inOrder.idle();
  }

  mayRetry(job: Job): boolean {
    return this.#router.mayRetry(job);
  }

  /** Asks a job's question again, or continues its run, if its asker is still let in. */
  retry(earlier: Job): void {
    const { message, tracker } = earlier;
    const { parts, heard, agent, sendId, run, checkpoint } = earlier.record;
    const continued = run && continuationOf(run.state);
    const record: JobRecord = {
      stage: "queued",
      message,
      parts,
      heard,
      agent,
      sendId,
      ...(continued && { checkpoint, continued }),
    };
    void this.#inOrder.run(conversationKey(message.address), async () => {
      const arrival = await arrive(record, { tracker }, this.#context);
      if (!this.#isLetIn(arrival)) return this.#turnAway(arrival);
      await arrival.job.replace(earlier).then(
        () => this.#router.routeRetry(arrival.job),
        (error: unknown) => this.#router.refuse(arrival.job, error),
      );
    });
  }

  /** What a job must wait for before it starts, if more of it may be on the way. */
  partsDue(job: Job): Promise<void> | undefined {
    return this.#comments.partsDue(job);
  }

  /** Whether somebody is a member or an approver at an address. It never rejects. */
  async admits(user: User, address: Address): Promise<boolean> {
    // Such a channel vouches for those whose messages it passes on, and for nobody else.
    if (this.#context.account.channel.guardsItself) return false;
    const { role } = await admit(user, address, this.#context);
    return role === "member" || role === "approver";
  }

  /** Resolves once every message that has come is with its conversation, or finished. */
  async idle(): Promise<void> {
    await this.#inOrder.idle();
    this.#parts.flush();
    await this.#inOrder.idle();
    await Promise.all([this.#router.idle(), this.#context.menus.idle()]);
  }

  async #take({ tracker, ...message }: InboundMessage): Promise<void> {
    const arrival = await arrive({ stage: "received", message }, { tracker }, this.#context);
    if (message.edited) return this.#edit(arrival);
    const { job, admission } = arrival;
    const isLetIn = this.#isLetIn(arrival);
    // Any one part of a request may hold the mention.
    const mayBePart = mayBeFollowed(message) || this.#parts.expects(message);
    if (isChatter(job) && !(isLetIn && mayBePart)) {
      await this.#router.overhear(job);
    } else if (!isLetIn) {
      if (admission.role !== "unknown" || !this.#comesAgain(job)) return this.#turnAway(arrival);
      throw new Error("Who is paired could not be read.");
    } else if (!this.#unclaimed.has(messageKey(message))) {
      const isNew = await job.claim().catch((error: unknown) => this.#takeUnstored(job, error));
      if (isNew) return this.#gather(arrival);
    }
    await job.finish("handled");
  }

  /** Returns whether to go on with a message that the store would not take. */
  #takeUnstored(job: Job, error: unknown): boolean {
    if (this.#comesAgain(job)) {
      // The write may have been made after all, so its record is not taken out.
      if (!job.park()) void job.finish("handled");
      throw error;
    }
    this.#unclaimed.set(messageKey(job.message), true);
    // A full disk must not keep anybody from stopping a run.
    if (this.#isControl(job)) {
      const fields = { chat: job.message.address.chat, error };
      this.#context.logger.error(
        fields,
        "A command could not be stored, and is obeyed all the same",
      );
      return true;
    }
    this.#router.refuse(job, error);
    return false;
  }

  /** Routes a message, or holds it back until the rest of its request has come. */
  async #gather(arrival: Arrival): Promise<void> {
    const { job, message } = arrival;
    const earlier = this.#parts.endedBy(message, this.#isShortCommand(job));
    if (earlier) await this.#merge(earlier);
    if (job.record.stage === "queued") return this.#route(arrival);
    if (this.#comments.precede(message)) {
      if (await this.#comments.join(job)) return;
      // It is a request of its own, for which its comment has called on the bot.
      await job.note({ message: { ...message, addressed: true } });
    }
    const whole = this.#parts.add(arrival);
    if (whole) await this.#merge(whole);
  }

  async #merge({ parts, message }: WholeRequest<Arrival>): Promise<void> {
    const lead = parts.find((part) => part.message.id === message.id) ?? parts[0];
    const { job } = lead;
    if (parts.length > 1 || mayBeFollowed(job.message)) await job.merge(parts.map((it) => it.job));
    if (!isChatter(job)) return this.#route(lead);
    await this.#router.overhear(job);
    await job.finish("handled");
  }

  /** Replaces a message that still waits. Any other edit changes nothing. */
  async #edit({ job: edit, message, admission }: Arrival): Promise<void> {
    const { openJobs } = this.#context;
    const waiting = [...openJobs].find((job) => job.isEditedBy(message));
    const typed = waiting?.isWaiting ? commandIn(edit, this.#context) : undefined;
    // The command of `/new TEXT` has been obeyed already, and only its text waits.
    const text = typed?.command.argument === "request" ? typed.argument : message.text;
    const edited = { ...message, text };
    if (admission.role === "member" && asksSomething(edited)) await waiting?.edit(edited);
    await edit.finish("handled");
  }

  async #route({ job, admission }: Arrival): Promise<void> {
    await this.#router.route(job, admission.role === "member");
    this.#comments.note(job);
  }

  async #turnAway({ job, admission }: Arrival): Promise<void> {
    await this.#strangers.turnAway(job, admission);
    await job.finish("handled");
  }

  #isLetIn({ job, admission: { role } }: Arrival): boolean {
    if (role !== "approver") return role === "member";
    return this.#isControl(job) || this.#isForApproval(job);
  }

  #isForApproval(job: Job): boolean {
    const isPlain = job.record.stage === "received" && !commandIn(job, this.#context);
    return isPlain && this.#context.live.readDecision(job.message) !== undefined;
  }

  #isShortCommand(job: Job): boolean {
    const isShort = job.message.text.length <= MAX_SHORT_COMMAND_CHARS;
    return isShort && commandIn(job, this.#context) !== undefined;
  }

  /** Whether it is a command that asks nothing of the agent. */
  #isControl(job: Job): boolean {
    return commandIn(job, this.#context)?.command.who === "members and approvers";
  }

  /** Whether a message that the store fails on is left to come again. A command would be too late. */
  #comesAgain(job: Job): boolean {
    const { channel, webhook } = this.#context.account;
    return (channel.redelivers === true || webhook !== undefined) && !this.#isControl(job);
  }

  /** A platform offers a rejected message again at once, which would otherwise be a busy loop. */
  async #paceRejection(key: string): Promise<void> {
    const { scheduler } = this.#context;
    const dueAt = (this.#rejectedAt.get(key) ?? -Infinity) + REJECTION_INTERVAL_MS;
    const waitMs = dueAt - scheduler.now();
    if (waitMs > 0) await firstValueFrom(timer(waitMs, scheduler));
    this.#rejectedAt.set(key, scheduler.now());
  }
}

/** Whether it is talk between people, in a group where the bot must be addressed. */
function isChatter({ message, settings }: Job): boolean {
  return message.address.isGroup && settings.requireMention && !message.addressed;
}
