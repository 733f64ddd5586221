import {
  type Agent,
  type AgentContext,
  type AgentEvent,
  type AgentRequest,
  eventStream,
  type RunState,
  type User,
} from "@underway/core";
import { callSafely, noteDecision, paced } from "@underway/core/internal";
import { answerOf } from "@underway/core/state";
import type { Action } from "@underway/core/view";
import { fromEvent, type Observable, type SchedulerLike, Subject, takeUntil } from "rxjs";
import type { Verdict } from "../contract/presenter.ts";
import { createGate, type Gate } from "../gate/gate.ts";
import { Checkpoints } from "./checkpoints.ts";
import { createContext } from "./context.ts";
import { CurrentState } from "./current-state.ts";
import { type Decided, logDecision } from "./decision-log.ts";
import { EventIntake } from "./event-intake.ts";
import { Grants } from "./grants.ts";
import { Decisions } from "./prompts/decisions.ts";
import { nameOf } from "./prompts/events.ts";
import { Prompts } from "./prompts/prompts.ts";
import { Requests } from "./prompts/requests.ts";
import type { PromptsOptions } from "./prompts/types.ts";
import { announceReport } from "./reports.ts";
import { whenStalled } from "./stall.ts";
import { randomToken } from "./tokens.ts";
import type {
  ControlOptions,
  DurableOptions,
  Run,
  RunEnd,
  RunEnvironment,
  Source,
} from "./types.ts";
import { Waits } from "./waits.ts";

const TAG_LENGTH = 8;

/** The one controller of a run: it starts and ends it, and decides who may stop or settle what. */
export class RunController implements Run {
  readonly id: string;
  readonly state$: Observable<RunState>;
  readonly ended: Promise<RunEnd>;
  readonly prompts: Prompts;
  readonly gate: Gate;
  readonly #environment: RunEnvironment;
  readonly #options: ControlOptions & DurableOptions;
  readonly #agentState: AgentContext["state"];
  readonly #approvers: () => readonly string[];
  readonly #current: CurrentState;
  readonly #intake: EventIntake;
  readonly #requests: Requests;
  readonly #decisions: Decisions;
  readonly #checkpoints: Checkpoints | undefined;
  readonly #waits: Waits;
  readonly #abort = new AbortController();
  readonly #steering = new Subject<string>();
  #retried = false;
  #wasWithdrawn = false;
  #resolve: (end: RunEnd) => void = () => {};

  constructor(environment: RunEnvironment, options: ControlOptions & DurableOptions) {
    const { scheduler, settings, request, logger, redactor } = environment;
    const { checkpoints: store, resumable, continued, recorded, place } = options;
    const current = (this.#current = new CurrentState(environment, options));
    this.id = current.state.runId;
    this.state$ = current.state$;
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    this.#environment = environment;
    this.#options = options;
    this.#agentState = options.state ?? {};
    const approvers = options.approvers ?? (request.user ? [request.user.id] : []);
    this.#approvers = options.currentApprovers ?? (() => approvers);

    const promptsOptions = this.#promptsOptions();
    const dispatch = (event: AgentEvent): void => this.#dispatch(event);
    const prompts = (this.prompts = new Prompts(promptsOptions));
    const requests = (this.#requests = new Requests(prompts, promptsOptions));
    this.#decisions = new Decisions(prompts, promptsOptions);
    this.#intake = new EventIntake({ current, requests, dispatch, environment, recorded });
    const isGated = environment.state !== undefined && !current.isRewound;
    this.gate = createGate(redactor, settings.startsInReasoning && !isGated, this.#intake.masked);
    this.#checkpoints =
      store &&
      new Checkpoints({
        store,
        earlier: continued ? undefined : resumable,
        agentState: this.#agentState,
        scheduler,
        logger,
        state: () => current.own,
        snapshot: () => this.snapshot(),
        prompts,
      });
    this.#waits = new Waits({ current, prompts, checkpoints: this.#checkpoints, place, scheduler });
    if (current.isRewound && resumable) prompts.restore(resumable.since.prompts);
    if (current.state.end) this.#close();
  }

  get request(): AgentRequest {
    return this.#environment.request;
  }

  /** The clock on which the times in the state are counted. */
  get clock(): SchedulerLike {
    return this.#environment.scheduler;
  }

  get canRetry(): boolean {
    return this.#options.onRetry !== undefined;
  }

  get wasRetried(): boolean {
    return this.#retried;
  }

  get wasWithdrawn(): boolean {
    return this.#wasWithdrawn;
  }

  get state(): RunState {
    return this.#current.state;
  }

  get isSuspended(): boolean {
    return this.#current.isSuspended;
  }

  /** Whether no agent is at work on it, because of a restart. */
  get isBetweenProcesses(): boolean {
    return this.#current.phase !== "working" && !this.state.end;
  }

  /** Whether a restart would lose nothing, since it only waits. */
  get isResting(): boolean {
    return this.#waits.isResting;
  }

  /** Resolves when all that has been decided so far has been offered to the store. */
  get stored(): Promise<void> | undefined {
    return this.#checkpoints?.offered;
  }

  start(source: Source, request = this.request): void {
    const { settings, scheduler } = this.#environment;
    this.state$
      .pipe(whenStalled(settings.stallTimeoutMs, scheduler, () => this.#waits.needsPlace))
      .subscribe((event) => this.#dispatch(event));
    const events$ = eventStream(
      () => (typeof source === "function" ? source(request, this.#context()) : source),
      (reason) => this.#current.log.skip(reason),
    );
    // A source that emits as it is subscribed to must be able to see that the run has ended.
    const ended$ = fromEvent(this.#abort.signal, "abort");
    events$.pipe(takeUntil(ended$)).subscribe((event) => this.#intake.add(event));
  }

  /** The agent as `start` must reach it, inside whatever adds to its request. */
  wrap(agent: Agent): Agent {
    const checkpoints = this.#checkpoints;
    if (!checkpoints) return agent;
    const noted: Agent = (request, context) => {
      checkpoints.noteRequest(request, this.request.text);
      return agent(request, context);
    };
    return paced(Object.assign(noted, { takesAudio: agent.takesAudio }));
  }

  /** Calls the agent with the request and the checkpoint of `resumable`, once the run has its place. */
  async goOn(agent: Agent): Promise<void> {
    const { resumable, continued } = this.#options;
    const checkpoints = this.#checkpoints;
    if (!resumable || !checkpoints) return this.stop("interrupted");
    await this.#waits.takePlace();
    if (this.#current.isOver) return;
    const isStored = await (continued
      ? checkpoints.continueFrom(resumable, continued)
      : checkpoints.resume());
    if (!isStored || this.#current.isOver) return;
    this.#requests.rejoining.expect();
    this.start(this.wrap(agent), { ...this.request, ...resumable.request.gathered });
  }

  /** Lets go of the agent and leaves the run open, if the next process can go on with it. */
  suspend(): boolean {
    if (this.#current.isOver || !this.#checkpoints?.isResumable) return this.isSuspended;
    this.#checkpoints.noteSurvival();
    this.#current.phase = "suspended";
    this.#close();
    this.prompts.close();
    return true;
  }

  snapshot(): RunState {
    return this.gate(this.state);
  }

  mayControl(user: User): boolean {
    return user.id === this.#environment.request.user?.id || this.mayApprove(user);
  }

  mayApprove({ id }: User): boolean {
    return this.isApprover(id);
  }

  isApprover(id: string): boolean {
    return this.#approvers().includes(id);
  }

  /** Does what a button asks, if this person may. What Details and Dismiss show is the caller's. */
  act(action: Action, user: User, feedback?: string): Verdict {
    if (!this.mayControl(user)) return "not-yours";
    if (this.isSuspended) return "not-open";
    switch (action.verb) {
      case "details":
      case "dismiss":
        return "accepted";
      case "stop":
        if (this.state.end) return "not-open";
        this.stop();
        return "accepted";
      case "retry":
        if (!this.canRetry || !this.state.end || this.#retried) return "not-open";
        if (this.#options.mayRetry?.() === false) return "accepted";
        this.#retried = true;
        callSafely(this.#environment.logger, "onRetry", () => this.#options.onRetry?.());
        return "accepted";
      default:
        return this.#decisions.act(action, user, feedback);
    }
  }

  stop(outcome: "stopped" | "interrupted" = "stopped"): void {
    this.#dispatch({ type: "run_end", outcome });
  }

  withdraw(): boolean {
    const { end, entries, agents, plan } = this.state;
    if (end || this.#current.isRewound || entries.length + agents.length + plan.length > 0)
      return false;
    this.#wasWithdrawn = true;
    this.#dispatch({ type: "run_end", outcome: "completed", silent: true });
    return true;
  }

  answer(text: string, user: User): boolean {
    return !this.isSuspended && this.#decisions.answer(text, user);
  }

  decide(code: string, decision: "allow" | "deny", user: User): Verdict {
    return this.isSuspended ? "not-open" : this.#decisions.decide(code, decision, user);
  }

  steer(text: string, user: User): boolean {
    if (!this.#steering.observed || user.id !== this.#environment.request.user?.id) return false;
    this.#checkpoints?.noteSteering(text);
    this.#steering.next(text);
    return true;
  }

  #context(): AgentContext {
    const { settings, logger } = this.#environment;
    const given = {
      signal: this.#abort.signal,
      wantsProgress: settings.streamMode !== "off",
      state: this.#agentState,
      saveState: this.#options.saveState,
      steering$: this.#steering,
      replies$: this.prompts.replies$.asObservable(),
    };
    return createContext(given, {
      current: this.#current,
      intake: this.#intake,
      checkpoints: this.#checkpoints,
      waits: this.#waits,
      dispatch: (event) => this.#dispatch(event),
      logger,
    });
  }

  #promptsOptions(): PromptsOptions {
    const { scheduler, settings, request } = this.#environment;
    const { grants, alwaysAllowed } = this.#options;
    const current = this.#current;
    const approvers = this.#approvers;
    return {
      scheduler,
      timeoutMs: settings.approvalTimeoutMs,
      asker: request.user,
      get approvers() {
        return approvers();
      },
      grants: new Grants(approvers, grants, alwaysAllowed),
      tag: current.isRewound ? randomToken(TAG_LENGTH) : undefined,
      state: () => current.state,
      dispatch: (event) => this.#dispatch(event),
      change: (entry, prompt) =>
        current.publish({ ...current.state, entries: current.state.entries.with(entry, prompt) }),
      rejoin: (entry, asked, reply) =>
        current.rejoin(entry, asked, reply, (state) => this.#checkpoints?.note(asked, state)),
      onDecided: (decided) => this.#noteDecision(decided),
      onChange: () => {
        if (!current.isOver) this.#checkpoints?.notePrompts();
        this.#waits.restIfIdle();
      },
      beforeReply: (reply) => this.#waits.beforeReply(reply),
    };
  }

  #dispatch(event: AgentEvent): void {
    this.#intake.releaseFiles(event);
    const before = this.state;
    if (this.#current.isOver) return;
    const state = this.#withEnding(this.#current.reduce(before, event));
    if (state === before) return;
    this.#current.phase = "working";
    if (!state.end) this.#checkpoints?.note(event, state);
    this.#current.publish(state);
    this.#environment.onEvent?.(event);
    if (event.type === "agent_update")
      announceReport(event, state, this.#options, this.#environment.logger);
    if (state.end) {
      this.#current.log.ending(state.end, event.meta);
      this.#close();
    }
    this.prompts.sync();
    if (state.end) this.prompts.close();
    else if (event.type === "tool_execution_end") this.#waits.restIfIdle();
  }

  #withEnding(state: RunState): RunState {
    const more = state.end && this.#checkpoints?.ending(state);
    return state.end && more ? { ...state, end: { ...state.end, ...more } } : state;
  }

  #noteDecision(decided: Decided): void {
    const { request, scheduler } = this.#environment;
    const place = { runId: this.id, conversation: request.conversationId, now: scheduler.now() };
    logDecision(decided, place, this.#environment);
    // No event reaches the reducer when a grant decides, since there is no prompt to settle.
    const { callId, user, byGrant } = decided;
    if (byGrant && !this.state.end)
      this.#current.publish(noteDecision(this.state, callId, "allow_always", user && nameOf(user)));
  }

  #close(): void {
    const state = this.snapshot();
    const { outcome = "interrupted", error } = state.end ?? {};
    this.#checkpoints?.close();
    this.#abort.abort();
    this.#steering.complete();
    this.#current.state$.complete();
    this.#resolve({ outcome, error, state, text: answerOf(state) });
  }
}
