import {
  type Album,
  Albums,
  conversationKey,
  type Inbound,
  type InboundMessage,
  type RunResult,
} from "@underway/delivery";
import { LRUCache } from "lru-cache";
import { firstValueFrom, merge, timer } from "rxjs";
import { settingsOf } from "../access/access.ts";
import { Doorman } from "../access/doorman.ts";
import type { Pairings } from "../access/pairings.ts";
import type { ChatSettings, EnabledAccount } from "../config/types.ts";
import type { Request } from "../conversation/request.ts";
import { StartGate } from "../conversation/start-gate.ts";
import { Deliveries } from "../recovery/deliveries.ts";
import { readLeftovers } from "../recovery/leftovers.ts";
import { Ticket } from "../recovery/ticket.ts";
import { messageKey } from "../store/records.ts";
import { ChatChoices } from "./chat-choices.ts";
import { Lanes } from "./lanes.ts";
import { createNotify } from "./notices.ts";
import { Router, type RouterContext } from "./router.ts";

export interface ReceptionContext extends Omit<
  RouterContext,
  "notify" | "retry" | "gate" | "deliveries" | "choices" | "doorman"
> {
  readonly pairings: Pairings;
  /** Whether a chat would still be there for an answer that comes after a restart. */
  readonly storesJobs: boolean;
  readonly report: (result: RunResult) => void;
}

const MAX_UNCLAIMED = 1000;
const REJECTION_INTERVAL_MS = 1000;

/** Brings each message of one account to the router once, and only after it is in the store. */
export class Reception {
  readonly #account: EnabledAccount;
  readonly #context: ReceptionContext & RouterContext;
  readonly #router: Router;
  /** Order within a conversation, so that /stop finds the message that was sent just before it. */
  readonly #lanes = new Lanes();
  /** Each part is in the store while it waits, so a restart loses none. */
  readonly #albums: Albums<Request>;
  /** The messages that were dealt with although the store would not take their claim. */
  readonly #unclaimed = new LRUCache<string, true>({ max: MAX_UNCLAIMED });
  /** When each message that is left with the platform was last rejected. */
  readonly #rejectedAt = new LRUCache<string, number>({ max: MAX_UNCLAIMED });
  readonly #unwatch: (() => void) | undefined;
  #serving = false;

  constructor(account: EnabledAccount, context: ReceptionContext) {
    const retry = (request: Request): void => void this.#retry(request);
    const notify = createNotify(context.live, context.logger);
    this.#account = account;
    this.#context = {
      ...context,
      choices: new ChatChoices(account.channel, context.records, context.logger),
      doorman: new Doorman(account, { ...context, notify }),
      notify,
      gate: new StartGate(),
      deliveries: new Deliveries({ ...context, retry }),
      retry,
    };
    this.#router = new Router(account, this.#context);
    this.#albums = new Albums(context.scheduler, (album) => {
      void this.#lanes.run(conversationKey(album.message.address), () => this.#join(album));
    });
    this.#unwatch = context.monitor?.watch(() => ({
      serving: this.#serving,
      running: this.#router.count("running"),
      waiting: this.#router.count("waiting"),
      owed: this.#context.deliveries.owed,
    }));
  }

  /** Takes up what earlier connections left, or rejects if the store fails. No run starts before `open`. */
  async recover(): Promise<void> {
    const { deliveries, logger } = this.#context;
    const { retries, jobs } = await readLeftovers(this.#context);
    if (jobs.length > 0) logger.info({ count: jobs.length }, "Taking up unfinished messages");
    const requests = await Promise.all([...retries, ...jobs].map((it) => this.#request(it)));
    for (const request of requests.map((it) => ({ ...it, recovered: true }))) {
      const { ticket } = request;
      try {
        if (retries.includes(ticket)) deliveries.restoreRetry(request);
        else if (ticket.record.stage === "started") deliveries.takeOver(request);
        else await this.#dispatch(request);
      } catch (error) {
        logger.error({ error }, "A stored message could not be taken up, and is left as it is");
      }
    }
  }

  open(): void {
    this.#serving = true;
    this.#context.gate.open();
  }

  /** Rejects if a message could not be stored and the platform will deliver it again. */
  async receive(inbound: Inbound): Promise<void> {
    if (inbound.type !== "message") return this.#context.live.handle(inbound);
    try {
      await this.#lanes.run(conversationKey(inbound.address), () => this.#take(inbound));
    } catch (error) {
      await this.#paceRejection(messageKey(inbound));
      throw error;
    }
  }

  /** Starts no further run, and resolves when those at work have ended or `graceMs` has passed. */
  async drain(graceMs: number): Promise<void> {
    const { gate, scheduler } = this.#context;
    gate.close();
    if (graceMs === 0) return;
    await firstValueFrom(merge(this.#router.runsEnded(), timer(graceMs, scheduler)));
  }

  /** Interrupts what still runs, and resolves once `lastWords` are said and all is stored. */
  async close(lastWords: () => Promise<void>): Promise<void> {
    this.#unwatch?.();
    this.#context.gate.close();
    await this.#lanes.idle();
    this.#albums.flush();
    await this.#lanes.idle();
    await Promise.all([this.#router.close(), this.#context.deliveries.close(), lastWords()]);
    await this.#lanes.idle();
  }

  async #take(message: InboundMessage): Promise<void> {
    const { tracker, ...plain } = message;
    const isStored = this.#context.storesJobs && !tracker;
    const ticket = Ticket.issue(this.#context, { stage: "received", message: plain }, isStored);
    const { doorman, logger } = this.#context;
    const checked = await doorman.settingsOf(message).catch((error: unknown) => {
      logger.error({ user: message.user.id, error }, "Who is paired could not be read");
    });
    const settings = checked ?? settingsOf(message, this.#account);
    const request = await this.#requestWith(settings, ticket, message);
    // Any one part of an album may hold the mention.
    const mayBeAddressed = message.album !== undefined && this.#router.admits(request);
    if (isChatter(request) && !mayBeAddressed) {
      await this.#router.overhear(request);
    } else if (!this.#router.admits(request)) {
      if (checked) await doorman.turnAway(message, settings);
      else if (this.#handsBack(request)) throw new Error("Who is paired could not be read.");
      else doorman.putOff(message, settings);
    } else if (!this.#unclaimed.has(messageKey(message))) {
      return this.#claim(request);
    }
    tracker?.onNoRun("handled");
  }

  async #claim(request: Request): Promise<void> {
    let isNew: boolean;
    try {
      isNew = await request.ticket.claim();
    } catch (error) {
      return this.#takeUnstored(request, error);
    }
    if (isNew) await this.#dispatch(request);
    else request.message.tracker?.onNoRun("handled");
  }

  async #dispatch(request: Request): Promise<void> {
    const earlier = this.#albums.endedBy(request.message);
    if (earlier) await this.#join(earlier);
    if (request.message.album === undefined) await this.#router.dispatch(request);
    else this.#albums.hold(request);
  }

  async #join({ parts: [first, ...others], message }: Album<Request>): Promise<void> {
    const request = { ...first, message };
    await first.ticket.absorb(
      others.map(({ ticket }) => ticket),
      message,
    );
    await (isChatter(request) ? first.ticket.release() : this.#router.dispatch(request));
  }

  async #takeUnstored(request: Request, error: unknown): Promise<void> {
    const { message } = request;
    if (this.#handsBack(request)) throw error;
    this.#unclaimed.set(messageKey(message), true);
    // A full disk must not keep anybody from stopping a run.
    if (!this.#router.isControl(request)) return this.#router.refuse(request, error);
    const fields = { chat: message.address.chat, error };
    this.#context.logger.error(fields, "A command could not be stored, and is obeyed all the same");
    await this.#router.dispatch(request);
  }

  /** Whether a message that the store fails on is left to come again. A command would be too late. */
  #handsBack(request: Request): boolean {
    const { channel, webhook } = this.#account;
    return (
      (channel.redelivers === true || webhook !== undefined) && !this.#router.isControl(request)
    );
  }

  /** A platform offers a rejected message again at once, which would otherwise be a busy loop. */
  async #paceRejection(key: string): Promise<void> {
    const { scheduler } = this.#context;
    const dueAt = (this.#rejectedAt.get(key) ?? -Infinity) + REJECTION_INTERVAL_MS;
    const waitMs = dueAt - scheduler.now();
    if (waitMs > 0) await firstValueFrom(timer(waitMs, scheduler));
    this.#rejectedAt.set(key, scheduler.now());
  }

  #retry(earlier: Request): Promise<void> {
    const { message } = earlier.ticket.record;
    const record = { stage: "queued", message } as const;
    const ticket = Ticket.issue(this.#context, record, earlier.ticket.isStored);
    return this.#lanes.run(conversationKey(message.address), async () => {
      try {
        const request = await this.#request(ticket, { ...earlier.message, text: message.text });
        if (!this.#router.admits(request)) {
          return await this.#context.doorman.turnAway(request.message, request.settings);
        }
        await earlier.ticket.replaceWith(ticket);
        this.#router.enqueue(request);
      } catch (error) {
        this.#router.refuse({ ...earlier, ticket }, error);
      }
    });
  }

  /** Rejects if the store cannot say whether the sender is paired. */
  async #request(
    ticket: Ticket,
    message: InboundMessage = ticket.record.message,
  ): Promise<Request> {
    return this.#requestWith(await this.#context.doorman.settingsOf(message), ticket, message);
  }

  async #requestWith(
    base: ChatSettings,
    ticket: Ticket,
    message: InboundMessage,
  ): Promise<Request> {
    const conversationId = `${this.#account.id}/${conversationKey(message.address)}`;
    const settings = await this.#context.choices.apply(message, base);
    return { message, ticket, conversationId, settings };
  }
}

/** Whether it is talk between people, in a group where the bot must be addressed. */
function isChatter({ message, settings }: Request): boolean {
  return message.address.isGroup && settings.requireMention && !message.addressed;
}
