import type { InboundMessage } from "@underway/delivery";
import type { KeptDetails } from "@underway/delivery/internal";
import type { Observable, SchedulerLike } from "rxjs";
import { Backlog } from "./backlog.ts";
import { CheckpointRecords } from "./checkpoint-record.ts";
import type { Memory } from "./conversation-record.ts";
import type { JobRecord } from "./job-record.ts";
import { PieceRecords } from "./pieces.ts";
import type { Change, Store } from "./store.ts";
import { Table } from "./table.ts";

export const JOBS = "jobs";
const DAY_MS = 86_400_000;
/** Longer than any platform goes on delivering a message again. */
const KEEP_CLAIMS_MS = 3 * DAY_MS;
export const KEEP_JOBS_MS = 7 * DAY_MS;
const KEEP_CONVERSATIONS_MS = 90 * DAY_MS;

/** Every table of one account, and how long each keeps a record after it was last written. */
export class Records {
  /** The messages that have been taken, by `messageKey`. */
  readonly claims: Table<true>;
  /** By the id that the agent knows the conversation by. */
  readonly conversations: Table<Memory>;
  /** What `/mode` and `/level` have set, by chat. */
  readonly choices: Table<unknown>;
  /** What `/agent`, `/model` and `/options` have set, by chat or thread. */
  readonly selections: Table<unknown>;
  /** The id of the latest person to ask, by group chat. */
  readonly askers: Table<string>;
  /** By agent. */
  readonly durations: Table<unknown>;
  /** The messages whose chat is not final yet, in order of arrival. */
  readonly jobs: Table<JobRecord>;
  /** The jobs whose chat is final and offers Retry, by the key that they had in `jobs`. */
  readonly retries: Table<JobRecord>;
  /** What is needed to call a run's agent again, by the `checkpoint` of its job's record. */
  readonly checkpoints: CheckpointRecords;
  /** The data of the files that jobs and checkpoints name. */
  readonly files: PieceRecords;
  /** What the Details buttons of settled prompts show, by run and prompt. */
  readonly details: Table<KeptDetails>;
  readonly volatile: boolean;
  readonly #backlog: Backlog;
  /** Holds the id of the first bot that the account had. */
  readonly #bots: Table<string>;
  #botId: string | undefined;
  #firstBotId: string | undefined;

  constructor(
    store: Store,
    account: string,
    scheduler: SchedulerLike,
    stalled$?: Observable<unknown>,
  ) {
    this.volatile = store.volatile === true;
    this.#backlog = new Backlog(store, account, scheduler, stalled$);
    const table = <Value>(name: string, keepMs?: number): Table<Value> =>
      new Table(this.#backlog, name, keepMs);
    this.claims = table("claims", KEEP_CLAIMS_MS);
    this.jobs = table(JOBS, KEEP_JOBS_MS);
    this.retries = table("retries", KEEP_JOBS_MS);
    this.checkpoints = new CheckpointRecords(table("checkpoints", KEEP_JOBS_MS));
    this.files = new PieceRecords(table("files", KEEP_JOBS_MS));
    this.conversations = table("conversations", KEEP_CONVERSATIONS_MS);
    this.choices = table("choices");
    this.selections = table("selections");
    this.askers = table("askers", KEEP_CONVERSATIONS_MS);
    this.durations = table("durations", KEEP_CONVERSATIONS_MS);
    this.details = table("details", KEEP_CONVERSATIONS_MS);
    this.#bots = table("bots");
  }

  /** The bot that is signed in, where the channel tells. */
  get botId(): string | undefined {
    return this.#botId;
  }

  /** Call it before any message is claimed. Rejects if the store cannot be read. */
  async signIn(botId: string | undefined): Promise<void> {
    if (botId === undefined) return;
    const first = await this.#bots.read("first");
    [this.#botId, this.#firstBotId] = [botId, first ?? botId];
    // A full disk must not keep the account from starting, and the write is tried again.
    if (first === undefined) await this.record(this.#bots.put("first", botId)).catch(() => {});
  }

  /** Whether a record that names this bot is the signed-in bot's. One that names none is the first's. */
  isOwnBot(botId = this.#firstBotId): boolean {
    return this.#botId === undefined || botId === this.#botId;
  }

  /** Makes all of the changes or none. Resolves to `false` if an `insert` found its place taken. */
  write(...changes: readonly Change[]): Promise<boolean> {
    return this.#backlog.write(changes);
  }

  /** Stores what has already happened. If this rejects, the store is given it as soon as it can be. */
  record(...facts: readonly Change[]): Promise<void> {
    return this.#backlog.record(facts);
  }

  /** Rejects if something that happened could not be stored in the end. */
  close(): Promise<void> {
    return this.#backlog.close();
  }

  /** Resolves to `true` only the first time for one message, and only then makes `changes`. */
  claim(message: InboundMessage, ...changes: readonly Change[]): Promise<boolean> {
    return this.write(this.claims.insert(this.#claimKey(message), true), ...changes);
  }

  /** The change that marks a message as taken, whether or not it is already. */
  claimed(message: InboundMessage): Change {
    return this.claims.put(this.#claimKey(message), true);
  }

  /** Two bots may give their messages the same ids, so each bot after the first has keys of its own. */
  #claimKey(message: InboundMessage): string {
    return messageKey(message) + (this.isOwnBot() ? "" : this.#botId);
  }
}

export function messageKey({ address, id }: InboundMessage): string {
  return JSON.stringify([address.chat, id]);
}
