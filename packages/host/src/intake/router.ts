import type { Logger } from "@underway/core";
import { isOpenPrompt } from "@underway/core/state";
import type { InboundMessage } from "@underway/delivery";
import { isInThread } from "@underway/delivery/internal";
import type { CommandContext } from "../commands/command.ts";
import { commandIn } from "../commands/parse.ts";
import { showHelp } from "../commands/table.ts";
import type { Conversations } from "../conversation/conversations.ts";
import type { Job } from "../job/job.ts";
import { MessageRate } from "./message-rate.ts";

export interface RouterContext extends CommandContext {
  readonly conversations: Conversations;
  readonly logger: Logger;
}

/** Decides whether an admitted message is a command or a request. It never waits for a run. */
export class Router {
  readonly #context: RouterContext;
  readonly #rate = new MessageRate();

  constructor(context: RouterContext) {
    this.#context = context;
  }

  /** Finishes the job, or hands it to its conversation. `isMember` says that its sender may ask. */
  async route(job: Job, isMember: boolean): Promise<void> {
    const { conversations } = this.#context;
    try {
      const how = await this.#obey(job, isMember);
      if (!how) return await job.finish("handled");
      if (how === "receive" && conversations.of(job).mayHear(job)) await job.offer();
      if (this.#isTooFast(job)) return await job.finish("refused");
      this.#context.choices.noteAsker(job.message);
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
  async #obey(job: Job, isMember: boolean): Promise<"receive" | "enqueue" | void> {
    const { account, conversations, notices } = this.#context;
    if (job.record.stage === "queued") return "enqueue";
    const typed = commandIn(job, account.channel);
    if (typed) {
      const { command, argument, isBare } = typed;
      const conversation = conversations.of(job);
      return command.handler({
        ...this.#context,
        job,
        conversation,
        argument,
        mayBeRequest: isBare && isMember,
      });
    }
    if (asksSomething(job.message)) return "receive";
    if (job.message.addressed) showHelp({ job, notices });
  }

  /** Counts a message against its sender's rate, unless it answers the agent's question. */
  #isTooFast(job: Job): boolean {
    const { account, conversations, notices, logger, scheduler } = this.#context;
    const { message, settings } = job;
    const count = settings.maxMessagesPerMinute;
    // Recovered messages arrive all at once, and were counted when they were sent.
    if (count === undefined || account.channel.guardsItself || job.isRecovered) return false;
    const entries = conversations.of(job).runOf(message.user)?.snapshot().entries;
    if (entries?.some((entry) => entry.kind === "question" && isOpenPrompt(entry))) return false;
    const refusal = this.#rate.take(message, count, scheduler.now());
    if (refusal?.isFirst) {
      logger.info({ user: message.user.id }, "Somebody passed maxMessagesPerMinute");
      notices.tell(job, "tooFast", { count, seconds: refusal.waitSeconds });
    }
    return refusal !== undefined;
  }
}

/** A bare mention asks about what it replies to, or about its thread. */
export function asksSomething(message: InboundMessage): boolean {
  const { text, files = [], forwarded = [], addressed, replyTo } = message;
  if (text.trim() !== "" || files.length + forwarded.length > 0) return true;
  return addressed && (replyTo !== undefined || isInThread(message));
}
