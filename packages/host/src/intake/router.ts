import { isOpenPrompt } from "@underway/core/state";
import type { InboundMessage } from "@underway/delivery";
import { type HostedLive, isInThread } from "@underway/delivery/internal";
import type { CommandContext, Later, Onward } from "../commands/command.ts";
import { agentCommandIn, commandIn } from "../commands/parse.ts";
import { showHelp } from "../commands/table.ts";
import type { Conversations } from "../conversation/conversations.ts";
import type { Job } from "../job/job.ts";
import { MessageRate, type RateRefusal } from "./message-rate.ts";

export interface RouterContext extends CommandContext {
  readonly conversations: Conversations;
  readonly live: HostedLive;
}

/** Decides whether an admitted message is a command or a request. It never waits for a run. */
export class Router {
  readonly #context: RouterContext;
  readonly #rate = new MessageRate();
  /** The commands that are still at work, though intake has gone on. */
  readonly #later = new Set<Promise<void>>();
  /** The jobs whose Retry was refused with a notice. */
  readonly #toldToWait = new WeakSet<Job>();

  constructor(context: RouterContext) {
    this.#context = context;
  }

  /** Finishes the job, or hands it to its conversation. `isMember` says that its sender may ask. */
  route(job: Job, isMember: boolean): Promise<void> {
    const obeyed = this.#obey(job, isMember);
    return this.#pass(
      job,
      obeyed.then<Onward | Later>((how) => (how === "receive" ? this.#decide(job, isMember) : how)),
    );
  }

  /** Counts a press of Retry against the asker's rate. A refusal leaves the button for later. */
  mayRetry(job: Job): boolean {
    const refusal = this.#count(job);
    if (!refusal) return true;
    if (refusal.isFirst || !this.#toldToWait.has(job)) this.#tellToWait(job, refusal);
    this.#toldToWait.add(job);
    return false;
  }

  /** Queues a job that `mayRetry` has counted. */
  routeRetry(job: Job): void {
    if (job.asked) this.#context.choices.noteAsker(job.asked);
    this.#context.conversations.submit(job, "enqueue");
  }

  /** Resolves when the commands that are still at work are done. */
  async idle(): Promise<void> {
    await Promise.all(this.#later);
  }

  async #pass(job: Job, obeyed: Promise<Onward | Later>): Promise<void> {
    const { conversations, selections, choices } = this.#context;
    try {
      const how = await obeyed;
      if (!how) return await job.finish("handled");
      if (typeof how === "object") {
        const done = this.#pass(job, how.later).finally(() => this.#later.delete(done));
        return void this.#later.add(done);
      }
      if (how === "receive" && conversations.of(job).mayHear(job)) await job.offer();
      if (this.#isTooFast(job)) return await job.finish("refused");
      if (job.message.address.newThread) await selections.passToThread(job.message.address);
      if (job.asked) choices.noteAsker(job.asked);
      conversations.submit(job, how);
    } catch (error) {
      this.refuse(job, error);
    }
  }

  /** Words that are not for the bot can still be the asker's answer to its question. */
  async overhear(job: Job): Promise<void> {
    const { message, state } = job;
    const conversation = this.#context.conversations.of(job);
    if (!conversation.runOf(message.user) || !job.isOnlyText) return;
    const isClaimed = state.name !== "new" || (await this.#context.records.claim(message));
    if (isClaimed) conversation.answer(job);
  }

  /** Tells the sender that the store would not take their message. */
  refuse(job: Job, error: unknown): void {
    const { logger, notices } = this.#context;
    logger.error({ chat: job.message.address.chat, error }, "A message could not be stored");
    notices.tell(job, "notStored");
    void job.finish("refused");
  }

  /** Runs the message's command, if it has one, and says how it goes on to its conversation. */
  async #obey(job: Job, isMember: boolean): Promise<Onward | Later> {
    const { conversations } = this.#context;
    if (job.record.stage === "queued") return "enqueue";
    const typed = commandIn(job, this.#context);
    if (typed) {
      const { command, argument, isBare } = typed;
      const conversation = conversations.of(job);
      return command.handler({
        ...this.#context,
        job,
        conversation,
        argument,
        isMember,
        mayBeRequest: isBare && isMember,
      });
    }
    // Such a sender was let in only to decide an approval.
    if (!isMember) return "receive";
    const forAgent = agentCommandIn(job, this.#context);
    if (forAgent !== undefined) return job.reword(forAgent).then(() => "enqueue");
    if (asksSomething(job.message)) return "receive";
    if (job.message.addressed && !this.#context.account.ignoresCommands)
      return showHelp({ ...this.#context, job });
  }

  /** Gives a message to the open approval that it is meant for. Any other goes on, if it may ask. */
  async #decide(job: Job, isMember: boolean): Promise<Onward> {
    const { live, conversations, notices } = this.#context;
    const decision = job.tracker ? undefined : live.readDecision(job.message);
    if (!decision) return isMember ? "receive" : undefined;
    await job.offer();
    conversations.of(job).current?.noteHeard(job.message);
    const refusal = decision.apply();
    if (refusal !== undefined) notices.post(job.message.address, refusal);
    return undefined;
  }

  /** Counts a message against its sender's rate, unless it answers the agent's question. */
  #isTooFast(job: Job): boolean {
    // Recovered messages arrive all at once, and were counted when they were sent.
    if (job.isRecovered) return false;
    const entries = this.#context.conversations.of(job).runOf(job.message.user)?.snapshot().entries;
    if (entries?.some((entry) => entry.kind === "question" && isOpenPrompt(entry))) return false;
    const refusal = this.#count(job);
    if (refusal?.isFirst) this.#tellToWait(job, refusal);
    return refusal !== undefined;
  }

  #count({ message, settings }: Job): RateRefusal | undefined {
    const { account, scheduler } = this.#context;
    const count = settings.maxMessagesPerMinute;
    if (count === undefined || account.channel.guardsItself) return undefined;
    return this.#rate.take(message, count, scheduler.now());
  }

  #tellToWait(job: Job, { waitSeconds }: RateRefusal): void {
    const { notices, logger } = this.#context;
    const count = job.settings.maxMessagesPerMinute ?? 0;
    logger.info({ user: job.message.user.id }, "Somebody passed maxMessagesPerMinute");
    notices.tell(job, "tooFast", { count, seconds: waitSeconds });
  }
}

/** A bare mention asks about what it replies to, or about its thread. */
export function asksSomething(message: InboundMessage): boolean {
  const { text, files = [], forwarded = [], addressed, replyTo } = message;
  if (text.trim() !== "" || files.length + forwarded.length > 0) return true;
  return addressed && (replyTo !== undefined || isInThread(message));
}
