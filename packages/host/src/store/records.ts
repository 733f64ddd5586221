import type { InboundMessage } from "@underway/delivery";
import type { Observable, SchedulerLike } from "rxjs";
import type { Timings } from "../conversation/durations.ts";
import type { Memory } from "../conversation/memory.ts";
import type { Chosen } from "../reception/chat-choices.ts";
import { Backlog } from "./backlog.ts";
import type { JobRecord } from "./job-record.ts";
import type { Change, Store } from "./store.ts";
import { Table } from "./table.ts";

const DAY_MS = 86_400_000;
/** Longer than any platform goes on delivering a message again. */
const KEEP_CLAIMS_MS = 3 * DAY_MS;
export const KEEP_JOBS_MS = 7 * DAY_MS;
const KEEP_CONVERSATIONS_MS = 90 * DAY_MS;

/** Every table of one account, and how long each keeps a record after it was last written. */
export class Records {
  /** The messages that have been taken, by `messageKey`. */
  readonly claims: Table<true>;
  /** By conversation id. */
  readonly conversations: Table<Memory>;
  /** What `/mode` and `/level` have set, by chat. */
  readonly choices: Table<Chosen>;
  /** The id of the latest person to ask, by group chat. */
  readonly askers: Table<string>;
  /** By agent. */
  readonly durations: Table<Timings>;
  /** The messages whose chat is not final yet, in order of arrival. */
  readonly jobs: Table<JobRecord>;
  /** The jobs whose chat is final and offers Retry, by the key that they had in `jobs`. */
  readonly retries: Table<JobRecord>;
  readonly volatile: boolean;
  readonly #backlog: Backlog;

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
    this.jobs = table("jobs", KEEP_JOBS_MS);
    this.retries = table("retries", KEEP_JOBS_MS);
    this.conversations = table("conversations", KEEP_CONVERSATIONS_MS);
    this.choices = table("choices");
    this.askers = table("askers", KEEP_CONVERSATIONS_MS);
    this.durations = table("durations", KEEP_CONVERSATIONS_MS);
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
    return this.write(this.claims.insert(messageKey(message), true), ...changes);
  }
}

export function messageKey({ address, id }: InboundMessage): string {
  return JSON.stringify([address.chat, id]);
}
