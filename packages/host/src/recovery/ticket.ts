import { randomUUID } from "node:crypto";
import type { Logger } from "@underway/core";
import type { JobRecord } from "../store/job-record.ts";
import type { Records } from "../store/records.ts";
import type { Change } from "../store/store.ts";

export interface TicketContext {
  readonly records: Records;
  readonly logger: Logger;
}

/** The stored side of one message. Each step is one write, together with whatever belongs to it. */
export class Ticket {
  readonly #context: TicketContext;
  /** Missing for a message that is not stored, because nobody would be there for a later answer. */
  readonly #key: string | undefined;
  #record: JobRecord;
  #released = false;
  #replaced = false;
  /** Whether the latest note failed, so that an outage is logged once. */
  #behind = false;

  constructor(context: TicketContext, record: JobRecord, key: string | undefined) {
    this.#context = context;
    this.#record = record;
    this.#key = key;
  }

  /** A ticket that is not in the store yet. */
  static issue(context: TicketContext, record: JobRecord, isStored: boolean): Ticket {
    return new Ticket(context, record, isStored ? randomUUID() : undefined);
  }

  /** The newest record, even if the store would not take it. */
  get record(): JobRecord {
    return this.#record;
  }

  get isStored(): boolean {
    return this.#key !== undefined;
  }

  get outlivesProcess(): boolean {
    return this.isStored && !this.#context.records.volatile;
  }

  /** Whether its Retry has been used. */
  get isReplaced(): boolean {
    return this.#replaced;
  }

  /** Stores the message, unless it has been claimed before. Resolves to whether it did. */
  claim(): Promise<boolean> {
    return this.#context.records.claim(this.#record.message, ...this.#put());
  }

  /** Stores a step that must not be taken unless it is stored. Rejects if the store fails. */
  async save(news: Partial<JobRecord>, ...alongside: readonly Change[]): Promise<void> {
    this.#record = { ...this.#record, ...news };
    const changes = [...this.#put(), ...alongside];
    if (changes.length > 0) await this.#context.records.write(...changes);
  }

  /** Stores what has happened, now or when the store can take it. It never rejects. */
  note(news: Partial<JobRecord>, ...alongside: readonly Change[]): Promise<void> {
    this.#record = { ...this.#record, ...news };
    return this.#store([...this.#put(), ...alongside]);
  }

  /** Takes the place of other tickets, with the message that they make together. It never rejects. */
  absorb(others: readonly Ticket[], message: JobRecord["message"]): Promise<void> {
    const { jobs } = this.#context.records;
    const gone = others.flatMap((other) =>
      other.#key === undefined ? [] : [jobs.delete(other.#key)],
    );
    return this.note({ message }, ...gone);
  }

  /** Ends the job. With `retryable`, what its Retry button needs stays. It never rejects. */
  async release({ retryable = false } = {}): Promise<void> {
    if (this.#key === undefined || this.#released) return;
    this.#released = true;
    const { jobs, retries } = this.#context.records;
    const kept = retryable && !this.#replaced ? [retries.put(this.#key, this.#record)] : [];
    await this.#store([jobs.delete(this.#key), ...kept]);
  }

  /** Stores `next` as this job's second try. Rejects if the store fails. */
  async replaceWith(next: Ticket): Promise<void> {
    this.#replaced = true;
    const { retries } = this.#context.records;
    await next.save({}, ...(this.#key === undefined ? [] : [retries.delete(this.#key)]));
  }

  #put(): Change[] {
    if (this.#key === undefined || this.#released) return [];
    return [this.#context.records.jobs.put(this.#key, this.#record)];
  }

  async #store(facts: readonly Change[]): Promise<void> {
    const { records, logger } = this.#context;
    try {
      if (facts.length > 0) await records.record(...facts);
      this.#behind = false;
    } catch (error) {
      if (this.#behind) return;
      this.#behind = true;
      logger.error({ job: this.#key, error }, "A message's progress could not be stored yet");
    }
  }
}
