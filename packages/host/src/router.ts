import { fill, isOpenPrompt } from "@underway/core";
import { conversationKey, type Inbound, type RunResult } from "@underway/delivery";
import { LRUCache } from "lru-cache";
import { firstValueFrom, merge, type SchedulerLike, timer } from "rxjs";
import { isAdmitted, settingsOf, StrangerLimit } from "./access.ts";
import { ChatChoices } from "./chat-choices.ts";
import { type Command, parseCommand } from "./commands.ts";
import type { EnabledAccount } from "./config/types.ts";
import { Conversation } from "./conversation/conversation.ts";
import type { JobContext } from "./conversation/job.ts";
import type { Request } from "./conversation/request.ts";
import { StartGate } from "./conversation/start-gate.ts";
import { Lanes } from "./lanes.ts";
import { MessageRate } from "./message-rate.ts";
import { createNotify } from "./notices.ts";
import { Deliveries } from "./recovery/deliveries.ts";
import { readLeftovers } from "./recovery/leftovers.ts";
import { Ticket } from "./recovery/ticket.ts";
import { messageKey } from "./store/records.ts";
import type { TrackedMessage } from "./tracking.ts";

export interface RouterContext extends Omit<
  JobContext,
  "notify" | "retry" | "gate" | "deliveries"
> {
  /** Whether a chat would still be there for an answer that comes after a restart. */
  readonly storesJobs: boolean;
  readonly report: (result: RunResult) => void;
  readonly scheduler: SchedulerLike;
}

const MAX_REFUSALS = 1000;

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
  readonly #submitted = new WeakSet<Ticket>();
  /** Order within a conversation, so that /stop finds the message that was sent just before it. */
  readonly #lanes = new Lanes();
  /** The messages that were dealt with although the store would not take their claim. */
  readonly #unclaimed = new LRUCache<string, true>({ max: MAX_REFUSALS });
  #closed = false;

  constructor(account: EnabledAccount, context: RouterContext) {
    this.#account = account;
    this.#choices = new ChatChoices(account.channel, context.records, context.logger);
    const retry = (request: Request): void => void this.#retry(request);
    this.#context = {
      ...context,
      notify: createNotify(context.live, context.logger),
      gate: new StartGate(),
      deliveries: new Deliveries({ ...context, retry }),
      retry,
    };
  }

  /** Takes up what earlier connections left. No run starts before `open`. */
  async recover(): Promise<void> {
    const { deliveries, logger } = this.#context;
    const { retries, jobs } = await readLeftovers(this.#context);
    if (jobs.length > 0) logger.info({ count: jobs.length }, "Taking up unfinished messages");
    for (const ticket of [...retries, ...jobs]) {
      try {
        const request = { ...(await this.#request(ticket)), recovered: true };
        if (retries.includes(ticket)) deliveries.restoreRetry(request);
        else if (ticket.record.stage === "started") deliveries.takeOver(request);
        else await this.#dispatch(request);
      } catch (error) {
        logger.error({ error }, "A stored message could not be taken up, and is left as it is");
      }
    }
  }

  open(): void {
    this.#context.gate.open();
  }

  /** Rejects if a message could not be stored and the platform will deliver it again. */
  async receive(inbound: Inbound): Promise<void> {
    if (inbound.type !== "message") return this.#context.live.handle(inbound);
    return this.#lanes.run(conversationKey(inbound.address), () => this.#take(inbound));
  }

  /** Starts no further run, and resolves when those at work have ended or `graceMs` has passed. */
  async drain(graceMs: number): Promise<void> {
    this.#context.gate.close();
    const ended = Promise.all(Array.from(this.#busy.values(), (it) => it.runEnded()));
    if (graceMs > 0) await firstValueFrom(merge(ended, timer(graceMs, this.#context.scheduler)));
  }

  /** Interrupts what still runs, and resolves once `lastWords` are said and all is stored. */
  async close(lastWords: () => Promise<void>): Promise<void> {
    this.#context.gate.close();
    await this.#lanes.idle();
    this.#closed = true;
    const saved = Array.from(this.#busy.values(), (conversation) => conversation.close());
    await Promise.all([...saved, this.#context.deliveries.close(), lastWords()]);
    await this.#lanes.idle();
  }

  async #take(message: TrackedMessage): Promise<void> {
    const { tracker, ...plain } = message;
    const isStored = this.#context.storesJobs && !tracker;
    const ticket = Ticket.issue(this.#context, { stage: "received", message: plain }, isStored);
    const request = await this.#request(ticket, message);
    const { address, addressed } = message;
    if (address.isGroup && request.settings.requireMention && !addressed) {
      await this.#overhear(request);
    } else if (!this.#admits(request)) {
      this.#turnAway(request);
    } else if (await this.#claim(request)) {
      return this.#dispatch(request);
    }
    if (!this.#submitted.has(ticket)) tracker?.onNoRun("handled");
  }

  /** Resolves to whether the message is to be acted on. */
  async #claim(request: Request): Promise<boolean> {
    const { message, ticket } = request;
    if (this.#unclaimed.has(messageKey(message))) return false;
    try {
      return await ticket.claim();
    } catch (error) {
      // A full disk must not keep anybody from stopping a run.
      const isControl = APPROVER_COMMANDS.has(this.#commandIn(request)?.name);
      const comesAgain = this.#account.channel.redelivers === true && !isControl;
      if (isControl || comesAgain) this.#logUnstored(request, error);
      else this.#refuse(request, error);
      if (comesAgain) throw error;
      this.#unclaimed.set(messageKey(message), true);
      return isControl;
    }
  }

  /** Acts on a message that is stored, and lets its record go unless it has become a job. */
  async #dispatch(request: Request): Promise<void> {
    const { ticket, message, settings } = request;
    if (ticket.record.stage === "offered") {
      const release = (): void => void ticket.release();
      return this.#context.notify(message.address, settings.strings.maybeUnheard, release);
    }
    try {
      await this.#route(request);
    } catch (error) {
      this.#refuse(request, error);
    }
    if (this.#submitted.has(ticket)) return;
    message.tracker?.onNoRun("handled");
    await ticket.release();
  }

  async #route(request: Request): Promise<void> {
    const { message, settings } = request;
    const command = this.#commandIn(request);
    if (!this.#admits(request)) this.#turnAway(request);
    else if (command) await this.#obey(command, request);
    else if (message.text.trim() !== "") await this.#offer(request);
    else if (message.addressed) this.#tell(request, settings.strings.help);
  }

  #retry(earlier: Request): Promise<void> {
    const { message } = earlier.ticket.record;
    const record = { stage: "queued", message } as const;
    const ticket = Ticket.issue(this.#context, record, earlier.ticket.isStored);
    return this.#lanes.run(conversationKey(message.address), async () => {
      try {
        const request = await this.#request(ticket, { ...earlier.message, text: message.text });
        if (!this.#admits(request)) return this.#turnAway(request);
        await earlier.ticket.replaceWith(ticket);
        this.#submit(request, "enqueue");
      } catch (error) {
        this.#refuse({ ...earlier, ticket }, error);
      }
    });
  }

  async #request(
    ticket: Ticket,
    message: TrackedMessage = ticket.record.message,
  ): Promise<Request> {
    const conversationId = `${this.#account.id}/${conversationKey(message.address)}`;
    const settings = await this.#choices.apply(message, settingsOf(message, this.#account));
    return { message, ticket, conversationId, settings };
  }

  #commandIn({ message, ticket }: Request): Command | undefined {
    if (ticket.record.stage !== "received") return undefined;
    const allowBare = message.addressed && this.#account.channel.bareCommands === true;
    return parseCommand(message.text, allowBare);
  }

  #admits(request: Request): boolean {
    const { message, settings } = request;
    if (isAdmitted(message, settings)) return true;
    const isApprover = settings.approvers.includes(message.user.id);
    return isApprover && APPROVER_COMMANDS.has(this.#commandIn(request)?.name);
  }

  /** Words that are not for the bot can still be the asker's answer to its question. */
  async #overhear(request: Request): Promise<void> {
    const { message } = request;
    const run = this.#busy.get(request.conversationId)?.runOf(message.user);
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
        await request.ticket.save({
          stage: "queued",
          message: { ...request.ticket.record.message, text: command.rest },
        });
        return this.#submit({ ...request, message }, "enqueue");
      }
      case "approve":
      case "deny":
        return this.#decide(command, request);
    }
  }

  async #decide({ name, rest, bare }: Command, request: Request): Promise<void> {
    const { strings } = request.settings;
    if (rest === "") return this.#tell(request, strings.codeNeeded, { command: name });
    const decision = name === "approve" ? "allow" : "deny";
    const verdict = this.#conversation(request).decide(request, rest, decision);
    if (verdict === "accepted") return;
    if (verdict === "not-yours") return this.#tell(request, strings.notYours);
    // "approve everything" names no open request, so it was meant for the agent.
    if (bare && isAdmitted(request.message, request.settings)) await this.#offer(request);
    else this.#tell(request, strings.buttonExpired);
  }

  /** What a working agent may hear is marked first, so that a restart does not run it as well. */
  async #offer(request: Request): Promise<void> {
    if (this.#busy.get(request.conversationId)?.mayHear(request)) {
      await request.ticket.save({ stage: "offered" });
    }
    this.#submit(request, "receive");
  }

  #submit(request: Request, how: "receive" | "enqueue"): void {
    const { tracker } = request.message;
    this.#submitted.add(request.ticket);
    if (tracker?.signal.aborted) return tracker.onNoRun("dropped");
    if (this.#closed) {
      if (request.ticket.outlivesProcess) return;
      this.#tell(request, request.settings.strings.shuttingDown, { count: 1 });
      return tracker?.onNoRun("refused");
    }
    if (this.#isTooFast(request)) return tracker?.onNoRun("refused");
    this.#choices.noteAsker(request.message);
    const conversation = this.#conversation(request);
    this.#busy.set(request.conversationId, conversation);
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
    const id = request.conversationId;
    return this.#busy.get(id) ?? new Conversation(id, this.#context, () => this.#busy.delete(id));
  }

  #refuse(request: Request, error: unknown): void {
    const { message, settings, ticket } = request;
    this.#logUnstored(request, error);
    this.#tell(request, settings.strings.notStored);
    this.#submitted.add(ticket);
    message.tracker?.onNoRun("refused");
    void ticket.release();
  }

  #logUnstored({ message }: Request, error: unknown): void {
    const fields = { chat: message.address.chat, error };
    this.#context.logger.error(fields, "A message could not be stored");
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
