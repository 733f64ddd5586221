import { type AgentEvent, initialState, reduce, type RunState } from "@underway/core";
import { mark } from "@underway/core/state";
import { ReplaySubject, type SchedulerLike } from "rxjs";
import type { PromptReply, PromptRequest } from "./prompts/events.ts";
import { Rewind } from "./rewind.ts";
import { RunLog } from "./run-log.ts";
import { randomToken } from "./tokens.ts";
import type { ControlOptions, DurableOptions, RunEnvironment } from "./types.ts";

const RUN_ID_LENGTH = 12;

/** Holds a run's state and its phase, and tells subscribers of each new state. */
export class CurrentState {
  readonly state$ = new ReplaySubject<RunState>(1);
  readonly log: RunLog;
  readonly #clock: SchedulerLike;
  readonly #rewind: Rewind | undefined;
  #state: RunState;
  /**
   * A run is `restored` until its agent is heard from again, and `suspended` once it is left for the
   * next process.
   */
  phase: "restored" | "working" | "suspended";

  constructor(
    { scheduler, logger, state, rewinds }: RunEnvironment,
    { resumable, usualDurations }: ControlOptions & DurableOptions,
  ) {
    const now = scheduler.now();
    this.#clock = scheduler;
    this.#rewind = rewinds && resumable ? new Rewind(resumable, state, now) : undefined;
    this.phase = this.#rewind ? "restored" : "working";
    this.#state = this.#rewind?.start ??
      state ?? { ...initialState(randomToken(RUN_ID_LENGTH), now), usualDurations };
    this.log = new RunLog(this.#state.runId, logger);
    this.state$.next(this.#state);
  }

  get state(): RunState {
    return this.#state;
  }

  /** The state without what an earlier process showed after the checkpoint. */
  get own(): RunState {
    return this.#rewind?.own(this.#state) ?? this.#state;
  }

  /** Whether the run has gone back to a checkpoint. */
  get isRewound(): boolean {
    return this.#rewind !== undefined;
  }

  get isSuspended(): boolean {
    return this.phase === "suspended";
  }

  /** Whether this process is done with the run. */
  get isOver(): boolean {
    return this.#state.end !== undefined || this.isSuspended;
  }

  publish(state: RunState): void {
    this.#state = state;
    this.state$.next(state);
  }

  /** The state after an event, which is not published. `at` is as for `Rewind.reduce`. */
  reduce(state: RunState, event: AgentEvent, at?: number): RunState {
    const now = this.#clock.now();
    const { skip } = this.log;
    return this.#rewind?.reduce(state, event, now, skip, at) ?? reduce(state, event, now, skip);
  }

  /**
   * Applies a request, and the reply if there is one, to the prompt that it asks for again. Says
   * whether it could. `onAsked` is given the state between the two.
   */
  rejoin(
    entry: number,
    request: PromptRequest,
    reply: PromptReply | undefined,
    onAsked: (state: RunState) => void,
  ): boolean {
    const before = this.#state;
    const asked = this.isOver ? before : this.reduce(before, request, entry);
    const old = before.entries[entry];
    if (asked === before) return false;
    onAsked(asked);
    const isArmed = old?.kind === "approval" && old.armed;
    const armed = isArmed ? mark(asked, entry, { armed: true, always: old.always }) : asked;
    this.phase = "working";
    this.publish(reply ? this.reduce(armed, reply) : armed);
    return true;
  }
}
