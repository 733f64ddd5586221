import { fill, isOpenPrompt } from "@underway/core";
import { conversationKey, type Inbound } from "@underway/delivery";
import type { SchedulerLike } from "rxjs";
import { isAdmitted, settingsOf, StrangerLimit } from "./access.ts";
import { ChatChoices } from "./chat-choices.ts";
import { type Command, parseCommand } from "./commands.ts";
import type { EnabledAccount } from "./config/types.ts";
import { Conversation } from "./conversation/conversation.ts";
import type { JobContext, Request } from "./conversation/job.ts";
import { MessageRate } from "./message-rate.ts";
import { createNotify } from "./notices.ts";
import type { TrackedMessage, Tracker } from "./tracking.ts";

export interface RouterContext extends Omit<JobContext, "notify" | "retry"> {
  readonly scheduler: SchedulerLike;
}

/** What an approver may do without being admitted. */
const APPROVER_COMMANDS: ReadonlySet<Command["name"] | undefined> = new Set([
  "stop",
  "status",
  "history",
  "mode",
  "level",
  "approve",
  "deny",
] as const);

/** Decides what becomes of everything that one account hears. It never waits for a run. */
export class Router {
  readonly #account: EnabledAccount;
  readonly #context: RouterContext & JobContext;
  readonly #strangers = new StrangerLimit();
  readonly #rate = new MessageRate();
  readonly #choices: ChatChoices;
  /** Only those with a job: an idle conversation is nothing but its memory in the store. */
  readonly #busy = new Map<string, Conversation>();
  /** The messages that went on to a conversation, which then answers for their fate. */
  readonly #submitted = new WeakSet<Tracker>();
  #previous: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(account: EnabledAccount, context: RouterContext) {
    this.#account = account;
    this.#choices = new ChatChoices(account.channel, context.records, context.logger);
    this.#context = {
      ...context,
      notify: createNotify(context.live, context.logger),
      retry: (request) => this.#submit(request, "enqueue"),
    };
  }

  /** Rejects if the message could not be recorded, so that the platform may deliver it again. */
  async receive(inbound: Inbound): Promise<void> {
    if (inbound.type !== "message") return this.#context.live.handle(inbound);
    // In order of arrival, so that /stop finds the message that was sent just before it.
    const routed = this.#previous.then(() => this.#follow(inbound));
    this.#previous = routed.catch((error: unknown) => {
      this.#context.logger.error({ chat: inbound.address.chat, error }, "A message was not taken");
    });
    return routed;
  }

  async close(): Promise<void> {
    await this.#previous;
    this.#closed = true;
    await Promise.all(Array.from(this.#busy.values(), (conversation) => conversation.close()));
  }

  async #follow(message: TrackedMessage): Promise<void> {
    await this.#route(message);
    const { tracker } = message;
    if (tracker && !this.#submitted.has(tracker)) tracker.onNoRun("handled");
  }

  async #route(message: TrackedMessage): Promise<void> {
    const { address, addressed, text, user } = message;
    const settings = settingsOf(message, this.#account);
    if (address.isGroup && settings.requireMention && !addressed)
      return this.#overhear({ message, settings });

    const request = { message, settings };
    const command = parseCommand(text, addressed && this.#account.channel.bareCommands === true);
    const asApprover = settings.approvers.includes(user.id) && APPROVER_COMMANDS.has(command?.name);
    if (!isAdmitted(message, settings) && !asApprover) return this.#turnAway(request);
    request.settings = await this.#choices.apply(message, settings);
    if (!(await this.#context.records.claim(message))) return;

    if (command) await this.#obey(command, request);
    else if (text.trim() !== "") this.#submit(request, "receive");
    else if (addressed) this.#tell(request, settings.strings.help);
  }

  /** Words that are not for the bot can still be the asker's answer to its question. */
  async #overhear(request: Request): Promise<void> {
    const { message } = request;
    const run = this.#busy.get(this.#conversationId(request))?.runOf(message.user);
    if (run && (await this.#context.records.claim(message))) {
      run.answer(message.text, message.user);
    }
  }

  async #obey(command: Command, request: Request): Promise<void> {
    switch (command.name) {
      case "help":
        return this.#tell(request, request.settings.strings.help);
      case "stop":
        return this.#conversation(request).stop(request);
      case "status":
        return this.#conversation(request).showStatus(request, this.#context.scheduler.now());
      case "history":
        return this.#conversation(request).showHistory(request, this.#context.scheduler.now());
      case "mode":
      case "level": {
        const { message } = request;
        const configured = settingsOf(message, this.#account);
        const reply = await this.#choices.obey(command.name, command.rest, message, configured);
        return this.#context.notify(message.address, reply);
      }
      case "new": {
        const forgotten = await this.#conversation(request).reset(request);
        if (!forgotten || command.rest === "") return;
        const message = { ...request.message, text: command.rest };
        return this.#submit({ ...request, message }, "enqueue");
      }
      case "approve":
      case "deny":
        return this.#decide(command, request);
    }
  }

  #decide({ name, rest, bare }: Command, request: Request): void {
    const { strings } = request.settings;
    if (rest === "") return this.#tell(request, strings.codeNeeded, { command: name });
    const decision = name === "approve" ? "allow" : "deny";
    const verdict = this.#conversation(request).decide(request, rest, decision);
    if (verdict === "accepted") return;
    if (verdict === "not-yours") return this.#tell(request, strings.notYours);
    // "approve everything" names no open request, so it was meant for the agent.
    if (bare && isAdmitted(request.message, request.settings)) this.#submit(request, "receive");
    else this.#tell(request, strings.buttonExpired);
  }

  #submit(request: Request, how: "receive" | "enqueue"): void {
    const { tracker } = request.message;
    if (tracker) this.#submitted.add(tracker);
    if (tracker?.signal.aborted) return tracker.onNoRun("dropped");
    if (this.#closed) {
      this.#tell(request, request.settings.strings.shuttingDown, { count: 1 });
      return tracker?.onNoRun("refused");
    }
    if (this.#isTooFast(request)) return tracker?.onNoRun("refused");
    this.#choices.noteAsker(request.message);
    const conversation = this.#conversation(request);
    this.#busy.set(this.#conversationId(request), conversation);
    conversation[how](request);
  }

  /** Counts a message against its sender's rate, unless it answers the agent's question. */
  #isTooFast(request: Request): boolean {
    const { message, settings } = request;
    const count = settings.maxMessagesPerMinute;
    if (count === undefined || this.#account.channel.guardsItself) return false;
    const entries = this.#conversation(request).runOf(message.user)?.snapshot().entries;
    if (entries?.some((entry) => entry.kind === "question" && isOpenPrompt(entry))) return false;
    const refusal = this.#rate.take(message, count, this.#context.scheduler.now());
    if (refusal?.isFirst) {
      this.#context.logger.info({ user: message.user.id }, "Somebody passed maxMessagesPerMinute");
      this.#tell(request, settings.strings.tooFast, { count, seconds: refusal.waitSeconds });
    }
    return refusal !== undefined;
  }

  #conversation(request: Request): Conversation {
    const id = this.#conversationId(request);
    return this.#busy.get(id) ?? new Conversation(id, this.#context, () => this.#busy.delete(id));
  }

  #conversationId({ message }: Request): string {
    return `${this.#account.id}/${conversationKey(message.address)}`;
  }

  #turnAway(request: Request): void {
    const { address, addressed, user } = request.message;
    const { logger, scheduler } = this.#context;
    if (!addressed || !this.#strangers.allows(address.chat, scheduler.now())) return;
    logger.info(
      { user: user.id, chat: address.chat },
      "Turned away somebody whom neither allowFrom nor allowChats admits",
    );
    if (!address.isGroup)
      this.#tell(request, request.settings.strings.notAdmitted, { id: user.id });
  }

  #tell(request: Request, template: string, values: Record<string, string | number> = {}): void {
    const prefix = this.#account.channel.bareCommands ? "" : "/";
    this.#context.notify(request.message.address, fill(template, { prefix, ...values }));
  }
}
