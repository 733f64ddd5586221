import type { Logger } from "@underway/core";
import type { RunRecord } from "@underway/delivery";
import type { Resumable } from "@underway/delivery/internal";
import type { JobRecord } from "../store/job-record.ts";
import type { Records } from "../store/records.ts";
import { saveRequestFiles } from "../store/request-files.ts";
import { RunFiles } from "../store/run-files.ts";
import type { Change } from "../store/store.ts";

export interface StorageContext {
  readonly records: Records;
  readonly logger: Logger;
}

/** What one job has in the store: its record, the files of its run, and its checkpoint. */
export class JobStorage {
  /** Missing for a job that is never stored, because nobody would be there for a later answer. */
  readonly key: string | undefined;
  readonly #records: Records;
  readonly #logger: Logger;
  /** From then on, nothing of the job may be written back. */
  readonly #isFinished: () => boolean;
  readonly #files: RunFiles;
  #record: JobRecord;
  #hasLoggedOutage = false;

  constructor(
    { records, logger }: StorageContext,
    key: string | undefined,
    record: JobRecord,
    isFinished: () => boolean,
  ) {
    this.key = key;
    this.#records = records;
    this.#logger = logger;
    this.#isFinished = isFinished;
    this.#files = new RunFiles(records.files);
    this.#record = record;
  }

  /** The newest record, even if the store would not take it. */
  get record(): JobRecord {
    return this.#record;
  }

  /** Stores the record, unless its message has come before. Rejects if the store fails. */
  claim(alongside: readonly Change[]): Promise<boolean> {
    return this.#records.claim(this.#record.message, ...alongside, ...this.#put());
  }

  /** Stores a step that must not be taken unless it is stored. Rejects if the store fails. */
  async save(news: Partial<JobRecord>, alongside: readonly Change[] = []): Promise<void> {
    this.#record = { ...this.#record, ...news };
    const changes = [...this.#put(), ...alongside];
    if (changes.length > 0) await this.#records.write(...changes);
  }

  /** Stores what has already happened, now or when the store can take it. It never rejects. */
  note(news: Partial<JobRecord>, alongside: readonly Change[]): Promise<void> {
    this.#record = { ...this.#record, ...news };
    return this.noteChanges([...this.#put(), ...alongside]);
  }

  /** As `note`, for changes that leave the record as it is. */
  async noteChanges(changes: readonly Change[]): Promise<void> {
    try {
      if (changes.length > 0) await this.#records.record(...changes);
      this.#hasLoggedOutage = false;
    } catch (error) {
      if (this.#hasLoggedOutage) return;
      this.#hasLoggedOutage = true;
      this.#logger.error({ job: this.key, error }, "A message's progress could not be stored yet");
    }
  }

  /** Reads the files that the stored record names. Rejects if the store fails. */
  async loadFiles(): Promise<void> {
    this.#record = await this.#files.withData(this.#record);
  }

  /** Stores the files of this record of the run. Call it before the record is noted. It never rejects. */
  async saveFiles(run: RunRecord): Promise<void> {
    if (this.key === undefined || this.#isFinished()) return;
    await this.#files.save(run, (change) => this.noteChanges([change]));
  }

  /** Stores these parts of the run's checkpoint, with `alongside`. Rejects if the store fails. */
  async saveCheckpoint(
    parts: Partial<Resumable>,
    alongside: readonly Change[] = [],
  ): Promise<void> {
    const records = this.#records;
    const checkpoint = this.#record.checkpoint ?? this.key;
    if (checkpoint === undefined || this.#isFinished()) return;
    const put = (stored: Partial<Resumable>): Change[] => [
      ...records.checkpoints.put(checkpoint, stored),
      ...alongside,
    ];
    if (!parts.request) {
      await records.write(...put(parts));
      return;
    }

    const write = (change: Change): Promise<boolean> => records.write(change);
    const { request, pieces } = await saveRequestFiles(
      parts.request,
      checkpoint,
      records.files,
      write,
    );
    // The job may have ended while the files were being written.
    if (this.#isFinished())
      return this.noteChanges(pieces.flatMap((it) => records.files.delete(it)));
    const requestFiles = pieces.length > 0 ? pieces : undefined;
    await this.save({ checkpoint, requestFiles, continued: undefined }, put({ ...parts, request }));
  }

  /** The changes that take the job out of the store, but for what its buttons still need. */
  removal(keep: { readonly forRetry: boolean; readonly checkpoint: boolean }): Change[] {
    if (this.key === undefined) return [];
    const { jobs, retries, checkpoints, files } = this.#records;
    const { checkpoint, requestFiles = [], run } = this.#record;
    const changes = [jobs.delete(this.key)];
    if (checkpoint !== undefined && !keep.checkpoint)
      changes.push(
        ...checkpoints.delete(checkpoint),
        ...requestFiles.flatMap((it) => files.delete(it)),
      );
    if (keep.forRetry) changes.push(retries.put(this.key, this.#files.withoutData(this.#record)));
    return [...changes, ...this.#files.delete(keep.forRetry ? run : undefined)];
  }

  #put(): Change[] {
    if (this.key === undefined || this.#isFinished()) return [];
    const { jobs, botId } = this.#records;
    return [jobs.put(this.key, { ...this.#files.withoutData(this.#record), bot: botId })];
  }
}
