import { randomUUID } from "node:crypto";
import type { User } from "@underway/core";
import type { InboundMessage, RunResult, Tracker } from "@underway/delivery";
import {
  asEdited,
  type HostedRun,
  isOnlyText,
  joinParts,
  type Resumable,
} from "@underway/delivery/internal";
import type { ChatSettings } from "../config/types.ts";
import type { JobRecord } from "../store/job-record.ts";
import { settleSentJob } from "../store/sent-job.ts";
import type { Change } from "../store/store.ts";
import { JobStorage, type StorageContext } from "./job-storage.ts";
import { sentJobReport } from "./sent-job-report.ts";
import type { JobEnding, JobState } from "./state.ts";

/** What the jobs of one connection share. */
export interface JobContext extends StorageContext {
  /** Whether a chat would still be there for an answer that comes after a restart. */
  readonly storesJobs: boolean;
  /** Every job that has been taken, and is neither finished nor parked. Only `Job` changes it. */
  readonly openJobs: Set<Job>;
}

/** What intake has worked out about a message. */
export interface JobOrigin {
  readonly conversationId: string;
  readonly settings: ChatSettings;
  /** Who decides the approvals of its run. */
  readonly approvers: readonly string[];
  readonly tracker?: Tracker;
  /** Its key in the store, if an earlier connection left it there. */
  readonly storedKey?: string;
}

/**
 * One message, from when it is heard until its chat is final. Only this class changes its state or
 * its stored record, and each step is one write to the store.
 */
export class Job {
  readonly conversationId: string;
  readonly settings: ChatSettings;
  /** Who decides the approvals of its run. A reload may replace the list. */
  approvers: readonly string[];
  readonly tracker: Tracker | undefined;
  /** It was accepted by an earlier connection, whose runs have all ended. */
  readonly isRecovered: boolean;
  readonly #context: JobContext;
  readonly #storage: JobStorage;
  readonly #cancel = new AbortController();
  #state: JobState = { name: "new" };
  #result: RunResult | undefined;
  #wasRetried = false;

  constructor(context: JobContext, record: JobRecord, origin: JobOrigin) {
    this.conversationId = origin.conversationId;
    this.settings = origin.settings;
    this.approvers = origin.approvers;
    this.tracker = origin.tracker;
    this.isRecovered = origin.storedKey !== undefined;
    this.#context = context;
    const key =
      origin.storedKey ?? (context.storesJobs && !origin.tracker ? randomUUID() : undefined);
    this.#storage = new JobStorage(context, key, record, () => this.#state.name === "finished");
  }

  get state(): JobState {
    return this.#state;
  }

  /** The newest record, even if the store would not take it. */
  get record(): JobRecord {
    return this.#storage.record;
  }

  /** Its run's files and checkpoint, which are stored beside its record. */
  get storage(): Pick<JobStorage, "loadFiles" | "saveFiles" | "saveCheckpoint"> {
    return this.#storage;
  }

  get message(): InboundMessage {
    return this.record.message;
  }

  /** Missing for a job from `send --wait`, which nobody in the chat has asked for. */
  get asked(): InboundMessage | undefined {
    return this.record.sendId === undefined ? this.message : undefined;
  }

  /** Its settings, with the mode and level that its run began with. */
  get runSettings(): ChatSettings {
    const { settings } = this;
    const { streamMode = settings.streamMode, level = settings.progress.level } =
      this.record.look ?? {};
    return { ...settings, streamMode, progress: { ...settings.progress, level } };
  }

  /** The run, while its agent works. */
  get run(): HostedRun | undefined {
    return this.#state.name === "running" ? this.#state.run : undefined;
  }

  /** Whether it is in line for a run that has not begun. */
  get isWaiting(): boolean {
    return this.#state.name === "queued" || this.#state.name === "starting";
  }

  /** The messages that it is made of, as their sender last wrote them. */
  get parts(): readonly InboundMessage[] {
    return this.record.parts ?? [this.message];
  }

  /** A message with files or forwards is always a request: an answer or steering is only text. */
  get isOnlyText(): boolean {
    return isOnlyText(this.message);
  }

  get isStored(): boolean {
    return this.#storage.key !== undefined;
  }

  /** Whether a checkpoint of its run would be of use to the next process. */
  get keepsCheckpoints(): boolean {
    return this.isStored && !this.#context.records.volatile && this.settings.onRestart !== "mark";
  }

  /** Whether another job has taken its place, by its Retry or Show again button. */
  get wasRetried(): boolean {
    return this.#wasRetried;
  }

  /** Aborts when it is finished or parked, so that a run which has not begun never does. */
  get signal(): AbortSignal {
    return this.#cancel.signal;
  }

  /** The approvers stand in for the asker of a job that has none. */
  isFrom(user: User): boolean {
    return this.asked ? user.id === this.asked.user.id : this.approvers.includes(user.id);
  }

  mayControl(user: User): boolean {
    return this.isFrom(user) || this.approvers.includes(user.id);
  }

  /** Stores it, unless this message has come before. Rejects if the store fails. */
  async claim(): Promise<boolean> {
    this.#enter({ name: "received" });
    const { sendId } = this.record;
    const taken = sendId === undefined ? [] : settleSentJob(sendId, "taken");
    const isNew = await this.#storage.claim(taken);
    if (!isNew) this.#enter({ name: "new" });
    return isNew;
  }

  /** Takes up a job that an earlier connection left in the store. */
  recover(): void {
    this.#enter({ name: "received" });
  }

  /** Stores it in place of the job whose Retry or Show again was pressed. Rejects if the store fails. */
  replace(earlier: Job): Promise<void> {
    earlier.#wasRetried = true;
    this.#enter({ name: "received" });
    const { retries } = this.#context.records;
    const { key } = earlier.#storage;
    return this.#storage.save({}, key === undefined ? [] : [retries.delete(key)]);
  }

  /** Takes the place of all these jobs, which include itself, with the message that they make. */
  merge(jobs: readonly Job[], stage = this.record.stage): Promise<void> {
    const parts = jobs.flatMap((job) => job.parts);
    const heard = jobs.flatMap((job) => job.record.heard ?? []);
    const batch: Change[] = [];
    for (const job of jobs) if (job !== this) void job.finish("merged", batch);
    if (this.#state.name === "starting") this.#enter({ name: "queued" });
    return this.note({ ...this.#madeOf(parts), heard, stage, look: undefined }, ...batch);
  }

  /** Whether this is an edit of one of its messages, and its run has yet to begin. */
  isEditedBy({ id, address, user }: InboundMessage): boolean {
    if (!this.isWaiting && this.#state.name !== "received") return false;
    const isHere = this.isFrom(user) && address.chat === this.message.address.chat;
    return isHere && this.parts.some((part) => part.id === id);
  }

  /** Replaces one of its messages. A request stays one, whatever its new text looks like. */
  edit(edit: InboundMessage): Promise<void> {
    const parts = this.parts.map((part) => (part.id === edit.id ? asEdited(part, edit) : part));
    const stage = this.#state.name === "queued" ? "queued" : this.record.stage;
    const isJoined = this.record.parts !== undefined;
    return this.note({ ...(isJoined ? this.#madeOf(parts) : { message: parts[0] }), stage });
  }

  /** Notes a message that its run took as an answer or as steering. */
  noteHeard({ id }: InboundMessage, news?: Partial<JobRecord>): void {
    void this.note({ ...news, heard: [...(this.record.heard ?? []), id] });
  }

  /** Makes it a request with this text, whatever that looks like. Rejects if the store fails. */
  reword(text: string): Promise<void> {
    const heard = this.record.parts?.map(({ id }) => id);
    const message = { ...this.message, text };
    return this.#storage.save({ stage: "queued", message, parts: undefined, heard });
  }

  /** Stores that a working agent may hear it, so that a restart does not run it as well. */
  offer(): Promise<void> {
    this.#enter({ name: "offered" });
    return this.#storage.save({ stage: "offered" });
  }

  queue(): void {
    if (this.record.stage === "offered") void this.note({ stage: "queued" });
    this.#enter({ name: "queued" });
  }

  /** Stores that its agent may be called from now on. Rejects if the store fails. */
  prepare(): Promise<void> {
    const { streamMode, progress } = this.settings;
    this.#enter({ name: "starting" });
    return this.#storage.save({ stage: "started", look: { streamMode, level: progress.level } });
  }

  /** Resolves once its run has been restored from this checkpoint, or has failed to be. */
  resume(resumable: Resumable): Promise<void> {
    return new Promise((onLeave) => this.#enter({ name: "resuming", resumable, onLeave }));
  }

  start(run: HostedRun): void {
    this.#enter({ name: "running", run });
  }

  deliver(): void {
    this.#enter({ name: "delivering" });
  }

  owe(): void {
    this.#enter({ name: "owed" });
    void this.#storage.noteChanges(sentJobReport(this.record, this.#result));
  }

  /** Keeps what came of its run, for whoever waits with `send --wait`. */
  noteResult(result: RunResult): void {
    this.#result = result;
  }

  /**
   * Stops its run, or keeps it from having one. Once the agent is done, this does nothing. A run
   * that is interrupted is left open if the next connection can go on with it.
   */
  stop(outcome: "stopped" | "interrupted" = "stopped"): void {
    const { run } = this;
    if (this.isWaiting) void this.finish(outcome === "stopped" ? "dropped" : "refused");
    if (!run) return;
    this.deliver();
    if (outcome === "stopped" || !run.suspend()) run.stop(outcome);
  }

  /** Ends its run without a trace if that has shown and done nothing yet, and says whether it did. */
  withdraw(): boolean {
    return this.#state.name === "running" && this.#state.run.withdraw();
  }

  /** Leaves it for the next connection. Returns `false` if the store would not keep it until then. */
  park(): boolean {
    if (!this.isStored || this.#context.records.volatile) return false;
    if (this.#state.name === "starting") void this.note({ stage: "queued", look: undefined });
    this.#enter({ name: "parked" });
    return true;
  }

  /**
   * Ends it. Nothing else takes a job's record out of the store or tells its tracker, and only the
   * first call counts. With `batch`, the caller makes the write. It never rejects.
   */
  async finish(ending: JobEnding, batch?: Change[]): Promise<void> {
    const { name } = this.#state;
    if (name === "finished" || name === "parked") return;
    this.#enter({ name: "finished", ending });
    if (ending === "handled" || ending === "refused" || ending === "dropped") {
      this.tracker?.onNoRun(ending);
    }
    if (!this.isStored || name === "new") return;
    const isRetryable = ending === "retryable";
    const canContinue = this.record.run?.state.end?.canContinue === true;
    const changes = [
      ...this.#storage.removal({
        forRetry: isRetryable && !this.#wasRetried,
        // Continue and Ask again hand the checkpoint on to the job that they start.
        checkpoint: canContinue && (isRetryable || this.#wasRetried),
      }),
      ...sentJobReport(this.record, this.#result, ending),
    ];
    if (batch) batch.push(...changes);
    else await this.#storage.noteChanges(changes);
  }

  /** Stores what has already happened, now or when the store can take it. It never rejects. */
  note(news: Partial<JobRecord>, ...alongside: readonly Change[]): Promise<void> {
    return this.#storage.note(news, alongside);
  }

  #madeOf(parts: readonly InboundMessage[]): Pick<JobRecord, "message" | "parts"> {
    const [first = this.message, ...others] = parts;
    return { message: joinParts([first, ...others]), parts };
  }

  #enter(state: JobState): void {
    if (this.signal.aborted) return;
    if (this.#state.name === "resuming") this.#state.onLeave();
    this.#state = state;
    const isOver = state.name === "finished" || state.name === "parked";
    if (isOver || state.name === "new") this.#context.openJobs.delete(this);
    else this.#context.openJobs.add(this);
    // The reason spares making an error, with its stack, for every message.
    if (isOver) this.#cancel.abort(state.name);
  }
}
