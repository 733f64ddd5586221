import { isDeepStrictEqual } from "node:util";
import type {
  AgentEvent,
  AgentRequest,
  CheckpointOptions,
  Continuation,
  EarlierCall,
  Json,
  Logger,
} from "@underway/core";
import { type Ending, type Entry, isActive, type RunState, toolsOf } from "@underway/core/state";
import type { SchedulerLike } from "rxjs";
import {
  type Checkpoint,
  type CheckpointStore,
  earlierCall,
  isSafeToResume,
  type PromptRecord,
  type Resumable,
  type SinceCheckpoint,
  type StoredRequest,
} from "../journal/checkpoint.ts";
import { CheckpointSaver, RENEW_MS } from "../journal/checkpoint-saver.ts";
import { trimmed } from "../journal/trim.ts";
import { CallsInDoubt } from "./calls-in-doubt.ts";

/** Of the value, `context.state` and the run so far together, as JSON. */
const MAX_CHECKPOINT_CHARS = 16_000_000;
/** Of a request's files together, in Base64. */
const MAX_REQUEST_FILE_CHARS = 64_000_000;
const MAX_NAMED_CALLS = 20;
const NO_DEATHS: SinceCheckpoint["deaths"] = { inPlace: 0, total: 0 };

export interface CheckpointsOptions {
  readonly store: CheckpointStore;
  /** What an earlier process or run left. */
  readonly earlier: Resumable | undefined;
  readonly agentState: Record<string, Json>;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  /** The agent's own part of the run's state. */
  state(): RunState;
  snapshot(): RunState;
  prompts: { records(shown: RunState): PromptRecord[]; forgetHeard(): void };
}

/** Keeps in the store what is needed to call one run's agent again, and to know whether that is safe. */
export class Checkpoints {
  readonly #options: CheckpointsOptions;
  readonly #saver: CheckpointSaver;
  readonly #calls: CallsInDoubt;
  #request: StoredRequest | undefined;
  #checkpoint: Checkpoint | undefined;
  /** The calls that were in doubt when an earlier process left the run. */
  #inherited: readonly EarlierCall[];
  #steering: readonly string[];
  #deaths: SinceCheckpoint["deaths"];
  #hasRefused = false;
  #isClosed = false;

  constructor(options: CheckpointsOptions) {
    const { earlier } = options;
    this.#options = options;
    this.#saver = new CheckpointSaver({ ...options, read: () => this.#read() });
    this.#calls = new CallsInDoubt(earlier?.checkpoint.repeatable);
    this.#request = earlier?.request;
    this.#checkpoint = earlier?.checkpoint;
    this.#inherited = earlier?.since.inDoubt ?? [];
    this.#steering = earlier?.since.steering ?? [];
    this.#deaths = earlier?.since.deaths ?? NO_DEATHS;
  }

  get latest(): Checkpoint | undefined {
    return this.#checkpoint;
  }

  /** What the asker has written to the agent since the checkpoint. */
  get steering(): readonly string[] {
    return this.#steering;
  }

  /** Whether the next process would call the agent again. */
  get isResumable(): boolean {
    return this.#isStored && this.#isSafe;
  }

  /** Whether a call that can change something is running. */
  get isChanging(): boolean {
    return toolsOf(this.#options.state()).some(
      ({ callId, status }) => status === "executing" && this.#calls.has(callId),
    );
  }

  get offered(): Promise<void> {
    return this.#saver.offered;
  }

  get #isStored(): boolean {
    return this.#saver.hasSaved || this.#options.earlier !== undefined;
  }

  get #isSafe(): boolean {
    return this.#checkpoint !== undefined && isSafeToResume(this.#checkpoint, !this.#calls.isEmpty);
  }

  readonly flush = (): Promise<boolean> => this.#saver.flush();

  /** The agent's `context.checkpoint`. */
  readonly make = async (value: Json, options?: CheckpointOptions): Promise<void> => {
    const isFirst = this.#checkpoint === undefined;
    if (this.#isClosed || !this.#take(value, options)) return;
    this.#saver.require("checkpoint", "since", ...(isFirst ? (["request"] as const) : []));
    await this.#saver.offered;
  };

  noteRequest({ history: _history, ...gathered }: AgentRequest, text: string): void {
    this.#request ??= { gathered, text };
  }

  /** Takes an event that `state` already holds. */
  note(event: AgentEvent, state: RunState): void {
    if (this.#calls.note(event, state)) this.#saveCalls();
    if (event.type !== "tool_execution_end" || this.#checkpoint?.onRestart !== "wait") return;
    // Such an agent is never run again from its checkpoint, and keeps its own record of what it did.
    this.#calls.settle(state);
    void this.#saver.save("since");
  }

  /** The agent is about to hear that this call may run. */
  noteAllowed(callId: string): void {
    if (this.#calls.begin(callId)) this.#saveCalls();
  }

  /** A prompt has been opened, armed or settled. */
  notePrompts(): void {
    if (this.#checkpoint) this.#saver.require("since");
  }

  noteSteering(text: string): void {
    this.#steering = [...this.#steering, text];
    if (this.#checkpoint) void this.#saver.save("since");
  }

  /** The run has got as far as a wait for a person or a shutdown, so it is not what kills the process. */
  noteSurvival(): void {
    if (this.#deaths.total === 0) return;
    this.#deaths = NO_DEATHS;
    void this.#saver.save("since");
  }

  /** Keeps what the agent saves by itself from being undone by a return to the checkpoint. */
  async saveAgentState(): Promise<void> {
    const { agentState } = this.#options;
    const copy = this.#checkpoint && this.#copy({ ...this.#checkpoint, agentState });
    if (!copy) return;
    this.#checkpoint = copy;
    await this.#saver.save("checkpoint");
  }

  /** Counts a resumption, before the agent is called. Resolves to whether it may be. */
  resume(): Promise<boolean> {
    const { inPlace, total } = this.#deaths;
    this.#deaths = { inPlace: inPlace + 1, total: total + 1 };
    this.#inherited = [];
    const isOld = this.#options.scheduler.now() - this.#options.state().startedAt > RENEW_MS;
    this.#saver.require("since", ...(isOld ? (["request", "checkpoint"] as const) : []));
    return this.flush();
  }

  /** Makes an earlier run's checkpoint this run's first. Resolves to whether the agent may be called. */
  continueFrom(
    { request, checkpoint, since }: Resumable,
    continued: Continuation,
  ): Promise<boolean> {
    const { agentState } = this.#options;
    const state = this.#options.state();
    const own = { ...checkpoint, state, repeatable: [], continued };
    this.#request = request;
    this.#steering = since.steering;
    this.#checkpoint = this.#copy({ ...own, agentState }) ?? own;
    this.#saver.require("request", "checkpoint", "since");
    return this.flush();
  }

  /** What the end of the run tells its readers, beyond its outcome. */
  ending({ end, entries }: RunState): Pick<Ending, "inDoubt" | "canContinue"> | undefined {
    const checkpoint = this.#isStored ? this.#checkpoint : undefined;
    if (!checkpoint) return undefined;
    const canContinue = checkpoint.canContinue === true || checkpoint.onRestart === "wait";
    const hasExpired = entries.some((it) => it.kind === "approval" && it.decision === "expired");
    const isOffered = end?.outcome === "completed" && hasExpired && canContinue;
    if (end?.outcome !== "interrupted" && !isOffered) return undefined;
    return { inDoubt: [...(checkpoint.continued?.inDoubt ?? []), ...this.#inDoubt()], canContinue };
  }

  close(): void {
    this.#isClosed = true;
    this.#saver.close();
    // An ended run is kept for its buttons, which do not need the request's files.
    void this.#saver.offered.then(() => (this.#request = undefined));
  }

  /** Makes the checkpoint in memory, and says whether it could. */
  #take(value: Json, { onRestart, canContinue }: CheckpointOptions = {}): boolean {
    const { agentState, prompts } = this.#options;
    const state = this.#options.state();
    const kept = keptState(state, this.#options.snapshot());
    const { repeatable } = this.#calls;
    const made = this.#copy({ value, onRestart, canContinue, agentState, state: kept, repeatable });
    if (!made) return false;
    if (this.#deaths.inPlace > 0 && !isDeepStrictEqual(made.value, this.#checkpoint?.value))
      this.#deaths = { ...this.#deaths, inPlace: 0 };
    this.#checkpoint = made;
    this.#steering = [];
    this.#calls.settle(state);
    prompts.forgetHeard();
    return true;
  }

  /** The log gets no part of the checkpoint, not even the keys that an error of JSON's would name. */
  #copy(checkpoint: Checkpoint): Checkpoint | undefined {
    const files = this.#request?.gathered.attachments ?? [];
    if (files.reduce((sum, { data }) => sum + data.length, 0) > MAX_REQUEST_FILE_CHARS)
      return this.#refuse(`its request's files pass ${MAX_REQUEST_FILE_CHARS} characters`);
    try {
      const json = JSON.stringify(checkpoint);
      if (json.length > MAX_CHECKPOINT_CHARS)
        return this.#refuse(`it passes the limit of ${MAX_CHECKPOINT_CHARS} characters`);
      const copy = JSON.parse(json) as Checkpoint;
      return copy.value === undefined ? this.#refuse("it has no value") : copy;
    } catch {
      return this.#refuse("it is not JSON");
    }
  }

  #refuse(reason: string): undefined {
    const { runId } = this.#options.state();
    if (!this.#hasRefused)
      this.#options.logger.warn({ runId }, `A checkpoint is not kept: ${reason}`);
    this.#hasRefused = true;
    return undefined;
  }

  #saveCalls(): void {
    if (this.#checkpoint && this.#checkpoint.onRestart !== "reattach") this.#saver.require("since");
  }

  #inDoubt(): readonly EarlierCall[] {
    if (this.#calls.isEmpty || this.#checkpoint?.onRestart === "reattach") return this.#inherited;
    return toolsOf(trimmed(this.#options.snapshot(), () => true))
      .filter(({ callId }) => this.#calls.has(callId))
      .slice(-MAX_NAMED_CALLS)
      .map(earlierCall);
  }

  #read(): Resumable {
    const [request, checkpoint] = [this.#request, this.#checkpoint];
    if (!request || !checkpoint) throw new TypeError("There is no checkpoint to save.");
    const prompts = this.#isSafe ? this.#options.prompts.records(this.#options.snapshot()) : [];
    const since = { inDoubt: this.#inDoubt(), prompts, steering: this.#steering };
    return { request, checkpoint, since: { ...since, deaths: this.#deaths } };
  }
}

/**
 * The state as a checkpoint keeps it: as the journal does, but for what the agent may go on with.
 * The gate holds back the end of a passage, and an open call's arguments may yet be put to an approver.
 */
function keptState(state: RunState, shown: RunState): RunState {
  const safe = trimmed(shown, () => true);
  const entries = state.entries.map((entry, index): Entry => {
    const kept = safe.entries[index] ?? entry;
    if (entry.kind === "text") return entry;
    const isOpenCall = entry.kind === "tool" && kept.kind === "tool" && isActive(entry);
    return isOpenCall ? { ...kept, args: entry.args } : kept;
  });
  return { ...safe, entries };
}
