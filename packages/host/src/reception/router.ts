import { fill, isOpenPrompt } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import { isAdmitted, settingsOf } from "../access/access.ts";
import type { Doorman } from "../access/doorman.ts";
import { MessageRate } from "../access/message-rate.ts";
import type { EnabledAccount } from "../config/types.ts";
import { Conversation } from "../conversation/conversation.ts";
import type { JobContext } from "../conversation/job.ts";
import { hasFiles, type Request } from "../conversation/request.ts";
import type { Ticket } from "../recovery/ticket.ts";
import type { ChatChoices } from "./chat-choices.ts";
import { type Command, parseCommand } from "./commands.ts";

export interface RouterContext extends JobContext {
  readonly choices: ChatChoices;
  readonly doorman: Doorman;
  readonly scheduler: SchedulerLike;
}

/** What an approver may do without being admitted, and anybody admitted while the store fails. */
const CONTROLS: ReadonlySet<Command["name"] | undefined> = new Set([
  "stop",
  "status",
  "history",
  "mode",
  "level",
  "approve",
  "deny",
] as const);

/** Decides what becomes of each message of one account. It never waits for a run. */
export class Router {
  readonly #account: EnabledAccount;
  readonly #context: RouterContext;
  readonly #rate = new MessageRate();
  /** Only those with a job: an idle conversation is nothing but its memory in the store. */
  readonly #busy = new Map<string, Conversation>();
  /** The messages that went on to a conversation, which then answers for their fate. */
  readonly #submitted = new WeakSet<Ticket>();
  #closed = false;

  constructor(account: EnabledAccount, context: RouterContext) {
    this.#account = account;
    this.#context = context;
  }

  /** Acts on a message that is stored, and lets its record go unless it has become a job. */
  async dispatch(request: Request): Promise<void> {
    const { ticket, message, settings } = request;
    if (ticket.record.stage === "offered") {
      const release = (): void => void ticket.release();
      return this.#context.notify(message.address, settings.strings.maybeUnheard, release);
    }
    try {
      await this.#route(request);
    } catch (error) {
      this.refuse(request, error);
    }
    if (this.#submitted.has(ticket)) return;
    message.tracker?.onNoRun("handled");
    await ticket.release();
  }

  /** Puts a request in line, whatever its text looks like. */
  enqueue(request: Request): void {
    this.#submit(request, "enqueue");
  }

  /** Whether it is a command that asks nothing of the agent. */
  isControl(request: Request): boolean {
    return CONTROLS.has(this.#commandIn(request)?.name);
  }

  admits(request: Request): boolean {
    const { message, settings } = request;
    if (isAdmitted(message, settings)) return true;
    const isApprover = settings.approvers.includes(message.user.id);
    return isApprover && this.isControl(request);
  }

  /** Words that are not for the bot can still be the asker's answer to its question. */
  async overhear(request: Request): Promise<void> {
    const { message } = request;
    const run = this.#busy.get(request.conversationId)?.runOf(message.user);
    if (run && !hasFiles(request) && (await this.#context.records.claim(message))) {
      run.answer(message.text, message.user);
    }
  }

  /** Tells the sender that the store would not take their message. */
  refuse(request: Request, error: unknown): void {
    const { message, settings, ticket } = request;
    const fields = { chat: message.address.chat, error };
    this.#context.logger.error(fields, "A message could not be stored");
    this.#tell(request, settings.strings.notStored);
    this.#submitted.add(ticket);
    message.tracker?.onNoRun("refused");
    void ticket.release();
  }

  /** Resolves when the agents that are at work now are done. */
  async runsEnded(): Promise<void> {
    await Promise.all(Array.from(this.#busy.values(), (it) => it.runEnded()));
  }

  /** How many jobs are in this phase. */
  count(phase: "waiting" | "running"): number {
    return [...this.#busy.values()].reduce((sum, it) => sum + it.count(phase), 0);
  }

  /** Interrupts what still runs, and resolves once each conversation's memory is saved. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(Array.from(this.#busy.values(), (it) => it.close()));
  }

  async #route(request: Request): Promise<void> {
    const { message, settings } = request;
    const command = this.#commandIn(request);
    if (!this.admits(request)) await this.#context.doorman.turnAway(message, settings);
    else if (command) await this.#obey(command, request);
    else if (message.text.trim() !== "" || hasFiles(request)) await this.#offer(request);
    else if (message.addressed) this.#tell(request, settings.strings.help);
  }

  #commandIn(request: Request): Command | undefined {
    const { message, ticket } = request;
    if (ticket.record.stage !== "received") return undefined;
    const allowBare = message.addressed && this.#account.channel.bareCommands === true;
    const command = parseCommand(message.text, allowBare);
    // No other command passes anything on to the agent, so it would lose the files.
    return hasFiles(request) && command?.name !== "new" ? undefined : command;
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
        const reply = await this.#context.choices.obey(
          command.name,
          command.rest,
          message,
          configured,
        );
        return this.#context.notify(message.address, reply);
      }
      case "new": {
        const forgotten = await this.#conversation(request).reset(request);
        if (!forgotten || (command.rest === "" && !hasFiles(request))) return;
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
    if (this.#isTooFast(request)) {
      void request.ticket.release();
      return tracker?.onNoRun("refused");
    }
    this.#context.choices.noteAsker(request.message);
    const conversation = this.#conversation(request);
    this.#busy.set(request.conversationId, conversation);
    conversation[how](request);
  }

  /** Counts a message against its sender's rate, unless it answers the agent's question. */
  #isTooFast(request: Request): boolean {
    const { message, settings } = request;
    const count = settings.maxMessagesPerMinute;
    if (count === undefined || this.#account.channel.guardsItself) return false;
    // What has piled up over several minutes arrives at once, and was counted when it was sent.
    if (request.recovered) return false;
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

  #tell(request: Request, template: string, values: Record<string, string | number> = {}): void {
    const prefix = this.#account.channel.bareCommands ? "" : "/";
    this.#context.notify(request.message.address, fill(template, { prefix, ...values }));
  }
}
