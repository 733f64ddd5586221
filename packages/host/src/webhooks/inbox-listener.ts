import type { Logger } from "@underway/core";
import { AccountError, type Connection, type Inbound, type Intake } from "@underway/delivery";
import type { SchedulerLike } from "rxjs";
import { pause } from "../timing/wait.ts";
import type { Inbox, InboxItem } from "../store/inbox.ts";

const RETRY_MS = 1000;

type Listener = Pick<Connection, "listen" | "stopListening">;

interface InboxContext {
  readonly inbox: Inbox;
  readonly logger: Logger;
  readonly scheduler: SchedulerLike;
}

/** Listens as its connection does, and takes what any node has put in the account's inbox. */
export class InboxListener implements Listener {
  readonly #account: string;
  readonly #connection: Connection;
  readonly #context: InboxContext;
  readonly #stopping = new AbortController();
  /** The items that are taken and not yet removed, by id. */
  readonly #atWork = new Map<string, Promise<void>>();
  #reading: Promise<void> | undefined;
  #pause: Promise<void> | undefined;

  constructor(account: string, connection: Connection, context: InboxContext) {
    this.#account = account;
    this.#connection = connection;
    this.#context = context;
  }

  async listen(intake: Intake): Promise<void> {
    if (!this.#connection.decode) {
      throw new AccountError('Its channel has a webhook, and its connection has no "decode"');
    }
    await this.#connection.listen(intake);
    this.#reading = this.#persist("The inbox could not be read", () => this.#read(intake));
  }

  /** What is not taken by now stays in the inbox for the next listener. */
  async stopListening(): Promise<void> {
    this.#stopping.abort();
    // Polling must end at once, however long the store takes to answer.
    await Promise.all([this.#connection.stopListening(), this.#finishTaking()]);
  }

  async #finishTaking(): Promise<void> {
    await this.#reading;
    await Promise.all(this.#atWork.values());
  }

  /** Begins each item in order and waits for none, so that one chat never holds up another. */
  async #read(intake: Intake): Promise<void> {
    const takenEarlier = new Set(this.#atWork.keys());
    for await (const item of this.#context.inbox.read(this.#account, this.#stopping.signal)) {
      if (takenEarlier.delete(item.id)) continue;
      const work = this.#take(item, intake).finally(() => this.#atWork.delete(item.id));
      this.#atWork.set(item.id, work);
    }
  }

  async #take(item: InboxItem, intake: Intake): Promise<void> {
    let inbound = await this.#decode(item);
    await this.#persist("A webhook request is left in the inbox for now", async () => {
      if (inbound) await intake.receive(inbound);
      inbound = undefined;
      await item.remove();
    });
  }

  async #decode({ id, payload }: InboxItem): Promise<Inbound | undefined> {
    try {
      return await this.#connection.decode?.(payload);
    } catch (error) {
      this.#context.logger.error({ id, error }, "A webhook request is unreadable, and is dropped");
      return undefined;
    }
  }

  /** Tries until `work` succeeds or listening stops. It never rejects. */
  async #persist(complaint: string, work: () => Promise<void>): Promise<void> {
    for (let attempt = 1; !this.#stopping.signal.aborted; attempt += 1) {
      try {
        return await work();
      } catch (error) {
        if (this.#stopping.signal.aborted) return;
        if (attempt === 1) this.#context.logger.error({ error }, complaint);
        await (this.#pause ??= this.#wait());
      }
    }
  }

  /** All that has failed shares one pause, and so is tried again in the order in which it failed. */
  async #wait(): Promise<void> {
    await pause(RETRY_MS, this.#context.scheduler, this.#stopping.signal);
    this.#pause = undefined;
  }
}
