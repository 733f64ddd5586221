import {
  type Action,
  type Agent,
  type AgentContext,
  type AgentEvent,
  agentEventSchema,
  type AgentRequest,
  answerOf,
  type AskRequest,
  callSafely,
  type Ending,
  eventStream,
  initialState,
  type Logger,
  reduce,
  type RunState,
  type Settings,
  type User,
} from "@underway/core";
import { noteDecision } from "@underway/core/internal";
import { mark } from "@underway/core/state";
import { concat, fromEvent, ReplaySubject, type SchedulerLike, Subject, takeUntil } from "rxjs";
import type { Verdict } from "../contract/presenter.ts";
import { DataUrls } from "../gate/data-urls.ts";
import { createGate, type Gate } from "../gate/gate.ts";
import type { Redactor } from "../gate/secrets.ts";
import { Checkpoints } from "./checkpoints.ts";
import { type Decided, logDecision } from "./decision-log.ts";
import { Grants } from "./grants.ts";
import { LargeFiles } from "./large-files.ts";
import { MAX_FILE_BYTES, RunLimits } from "./limits.ts";
import { paced } from "./paced.ts";
import { allows, nameOf, Prompts, type PromptReply, type PromptRequest } from "./prompts.ts";
import { announceReport } from "./reports.ts";
import { Rewind } from "./rewind.ts";
import { whenStalled } from "./stall.ts";
import { randomToken } from "./tokens.ts";
import type { ControlOptions, DurableOptions, Run, RunEnd, Source } from "./types.ts";

const RUN_ID_LENGTH = 12;
/** A producer that gets one event wrong usually gets them all wrong. */
const MAX_LOGGED_SKIPS = 10;

export interface RunEnvironment {
  readonly settings: Settings;
  readonly request: AgentRequest;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  readonly redactor: Redactor;
  /** Where an earlier process left the run. It has passed the exit gate already. */
  readonly state?: RunState;
  /** The run goes on from the checkpoint in `resumable`, and not from `state`. */
  readonly rewinds?: boolean;
  onEvent?(event: AgentEvent): void;
}

/** The one controller of a run: it feeds the reducer, and decides who may stop or settle what. */
export class RunController implements Run {
  readonly id: string;
  readonly state$ = new ReplaySubject<RunState>(1);
  readonly ended: Promise<RunEnd>;
  readonly prompts: Prompts;
  readonly gate: Gate;
  readonly #environment: RunEnvironment;
  readonly #options: ControlOptions & DurableOptions;
  readonly #agentState: AgentContext["state"];
  readonly #checkpoints: Checkpoints | undefined;
  readonly #rewind: Rewind | undefined;
  readonly #approvers: readonly string[];
  readonly #limits = new RunLimits();
  readonly #dataUrls = new DataUrls((MAX_FILE_BYTES * 4) / 3);
  readonly #largeFiles: LargeFiles;
  readonly #abort = new AbortController();
  readonly #steering = new Subject<string>();
  #state: RunState;
  /**
   * A run is `restored` until its agent is heard from again, and `suspended` once it is left for the
   * next process.
   */
  #phase: "restored" | "working" | "suspended" = "working";
  /** How many things wait for the run's place under a limit. */
  #placeWaits = 0;
  #skips = 0;
  #retried = false;
  #wasWithdrawn = false;
  #resolve: (end: RunEnd) => void = () => {};

  constructor(environment: RunEnvironment, options: ControlOptions & DurableOptions) {
    const { scheduler, settings, request, logger, rewinds } = environment;
    const { checkpoints: store, resumable, continued } = options;
    this.#environment = environment;
    this.#options = options;
    this.#agentState = options.state ?? {};
    this.#approvers = options.approvers ?? (request.user ? [request.user.id] : []);
    this.#rewind =
      rewinds && resumable ? new Rewind(resumable, environment.state, scheduler.now()) : undefined;
    const state = this.#rewind?.start ?? environment.state;
    this.id = state?.runId ?? randomToken(RUN_ID_LENGTH);
    this.#state = state ?? {
      ...initialState(this.id, scheduler.now()),
      usualDurations: options.usualDurations,
    };
    this.state$.next(this.#state);
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    const isGated = state !== undefined && !this.#rewind;
    const { redactor } = environment;
    this.#largeFiles = new LargeFiles(redactor, environment.state, (event) => this.#take(event));
    const startsInReasoning = settings.startsInReasoning && !isGated;
    this.gate = createGate(redactor, startsInReasoning, this.#largeFiles.masked);
    this.prompts = new Prompts({
      scheduler,
      timeoutMs: settings.approvalTimeoutMs,
      asker: request.user,
      approvers: this.#approvers,
      grants: new Grants(this.#approvers, options.grants, options.alwaysAllowed),
      state: () => this.#state,
      dispatch: (event) => this.#dispatch(event),
      change: (entry, prompt) =>
        this.#publish({ ...this.#state, entries: this.#state.entries.with(entry, prompt) }),
      rejoin: (entry, asked, reply) => this.#rejoin(entry, asked, reply),
      onDecided: (decided) => this.#noteDecision(decided),
      onChange: () => {
        if (!this.#isOver) this.#checkpoints?.notePrompts();
        this.#restIfIdle();
      },
      beforeReply: (reply) => this.#beforeReply(reply),
    });
    this.#checkpoints =
      store &&
      new Checkpoints({
        store,
        earlier: continued ? undefined : resumable,
        agentState: this.#agentState,
        scheduler,
        logger,
        state: () => this.#rewind?.own(this.#state) ?? this.#state,
        snapshot: () => this.snapshot(),
        prompts: this.prompts,
      });
    if (this.#rewind && resumable) {
      this.#phase = "restored";
      this.prompts.restore(resumable.since.prompts);
    }
    if (state?.end) this.#close();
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
    return this.#state;
  }

  get isSuspended(): boolean {
    return this.#phase === "suspended";
  }

  /** Whether no agent is at work on it, because of a restart. */
  get isBetweenProcesses(): boolean {
    return this.#phase !== "working" && !this.#state.end;
  }

  /** Whether a restart would lose nothing, since it only waits. */
  get isResting(): boolean {
    return (
      this.#checkpoints?.isResumable === true && (this.#placeWaits > 0 || this.prompts.isAwaited)
    );
  }

  /** Resolves when all that has been decided so far has been offered to the store. */
  get stored(): Promise<void> | undefined {
    return this.#checkpoints?.offered;
  }

  get #isOver(): boolean {
    return this.#state.end !== undefined || this.isSuspended;
  }

  start(source: Source, request = this.request): void {
    const { settings, scheduler } = this.#environment;
    this.state$
      .pipe(whenStalled(settings.stallTimeoutMs, scheduler, () => this.#placeWaits > 0))
      .subscribe((event) => this.#dispatch(event));
    const events$ = eventStream(
      () => (typeof source === "function" ? source(request, this.#context()) : source),
      (reason) => this.#skip(reason),
    );
    // A source that emits as it is subscribed to must be able to see that the run has ended.
    const ended$ = fromEvent(this.#abort.signal, "abort");
    events$.pipe(takeUntil(ended$)).subscribe((event) => this.#largeFiles.add(event));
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
    await this.#takePlace();
    if (this.#isOver) return;
    const isStored = await (continued
      ? checkpoints.continueFrom(resumable, continued)
      : checkpoints.resume());
    if (!isStored || this.#isOver) return;
    this.prompts.expectRejoining();
    this.start(this.wrap(agent), { ...this.request, ...resumable.request.gathered });
  }

  /** Lets go of the agent and leaves the run open, if the next process can go on with it. */
  suspend(): boolean {
    if (this.#isOver || !this.#checkpoints?.isResumable) return this.isSuspended;
    this.#checkpoints.noteSurvival();
    this.#phase = "suspended";
    this.#close();
    this.prompts.close();
    return true;
  }

  snapshot(): RunState {
    return this.gate(this.#state);
  }

  mayControl(user: User): boolean {
    return user.id === this.#environment.request.user?.id || this.mayApprove(user);
  }

  mayApprove({ id }: User): boolean {
    return this.#approvers.includes(id);
  }

  isApprover(id: string): boolean {
    return this.#approvers.includes(id);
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
        if (this.#state.end) return "not-open";
        this.stop();
        return "accepted";
      case "retry":
        if (!this.canRetry || !this.#state.end || this.#retried) return "not-open";
        if (this.#options.mayRetry?.() === false) return "accepted";
        this.#retried = true;
        callSafely(this.#environment.logger, "onRetry", () => this.#options.onRetry?.());
        return "accepted";
      default:
        return this.prompts.act(action, user, feedback);
    }
  }

  stop(outcome: "stopped" | "interrupted" = "stopped"): void {
    this.#dispatch({ type: "run_end", outcome });
  }

  withdraw(): boolean {
    const { end, entries, agents, plan } = this.#state;
    if (end || this.#rewind || entries.length + agents.length + plan.length > 0) return false;
    this.#wasWithdrawn = true;
    this.#dispatch({ type: "run_end", outcome: "completed", silent: true });
    return true;
  }

  answer(text: string, user: User): boolean {
    return !this.isSuspended && this.prompts.answer(text, user);
  }

  decide(code: string, decision: "allow" | "deny", user: User): Verdict {
    return this.isSuspended ? "not-open" : this.prompts.decide(code, decision, user);
  }

  steer(text: string, user: User): boolean {
    if (!this.#steering.observed || user.id !== this.#environment.request.user?.id) return false;
    this.#checkpoints?.noteSteering(text);
    this.#steering.next(text);
    return true;
  }

  #context(): AgentContext {
    const { saveState } = this.#options;
    const checkpoints = this.#checkpoints;
    const latest = checkpoints?.latest;
    return {
      runId: this.id,
      signal: this.#abort.signal,
      wantsProgress: this.#environment.settings.streamMode !== "off",
      state: this.#agentState,
      ...(saveState && {
        saveState: async () => {
          await Promise.all([saveState(), checkpoints?.saveAgentState()]);
        },
      }),
      ...(checkpoints && {
        checkpoint: (value, options) =>
          this.#largeFiles
            .after(() => checkpoints.make(value, options))
            .then(() => this.#restIfIdle()),
        flush: () => this.#largeFiles.after(checkpoints.flush),
        willResume: () => this.isSuspended,
      }),
      ...(latest && { resumed: structuredClone(latest.value) }),
      ...(latest?.continued && { continued: latest.continued }),
      steering$: concat(checkpoints?.steering ?? [], this.#steering),
      replies$: this.prompts.replies$.asObservable(),
      confirm: async ({ onFeedback, ...call }) => {
        const callId = call.callId ?? randomToken(RUN_ID_LENGTH);
        const isAnonymous = call.callId === undefined;
        const reply = await this.#ask({ ...call, type: "approval_request", callId }, isAnonymous);
        // The run may have been stopped between the press and now.
        const allowed = reply !== undefined && allows(reply) && !this.#isOver;
        if (allowed && isAnonymous && "callId" in reply)
          this.#dispatch({ type: "tool_execution_end", callId: reply.callId });
        const feedback = reply?.type === "approval_resolved" ? reply.feedback : undefined;
        if (feedback)
          callSafely(this.#environment.logger, "onFeedback", () => onFeedback?.(feedback));
        return allowed;
      },
      ask: async (question) => {
        const fields: AskRequest = typeof question === "string" ? { text: question } : question;
        const { questionId = randomToken(RUN_ID_LENGTH) } = fields;
        const isAnonymous = fields.questionId === undefined;
        const reply = await this.#ask({ ...fields, questionId, type: "question" }, isAnonymous);
        return reply?.type === "question_answered" && reply.answer !== ""
          ? reply.answer
          : undefined;
      },
    };
  }

  #ask(request: PromptRequest, isAnonymous: boolean): Promise<PromptReply | undefined> {
    return this.#largeFiles.after(() => this.#openPrompt(request, isAnonymous));
  }

  async #openPrompt(
    request: PromptRequest,
    isAnonymous: boolean,
  ): Promise<PromptReply | undefined> {
    if (this.isSuspended) return undefined;
    const parsed = agentEventSchema.safeParse(request);
    if (!parsed.success) this.#skip(parsed.error.message);
    return parsed.success && this.#admit(parsed.data)
      ? this.prompts.open(parsed.data as PromptRequest, isAnonymous)
      : undefined;
  }

  #rejoin(entry: number, request: PromptRequest, reply: PromptReply | undefined): boolean {
    const before = this.#state;
    const asked = this.#isOver ? before : this.#reduce(before, request, entry);
    const old = before.entries[entry];
    if (asked === before) return false;
    this.#checkpoints?.note(request, asked);
    const isArmed = old?.kind === "approval" && old.armed;
    const armed = isArmed ? mark(asked, entry, { armed: true, always: old.always }) : asked;
    this.#phase = "working";
    this.#publish(reply ? this.#reduce(armed, reply) : armed);
    return true;
  }

  /** With a checkpoint, the run takes a place again, and the store learns of the reply first. */
  #beforeReply(reply: PromptReply): Promise<boolean> | undefined {
    const checkpoints = this.#checkpoints;
    const begin = (): void => {
      if (allows(reply) && "callId" in reply) checkpoints?.noteAllowed(reply.callId);
    };
    if (!checkpoints?.latest || this.#isOver) {
      begin();
      return undefined;
    }
    return this.#takePlace().then(() => {
      if (this.#isOver) return false;
      begin();
      return checkpoints.flush();
    });
  }

  async #takePlace(): Promise<void> {
    this.#placeWaits += 1;
    await this.#options.place?.take();
    this.#placeWaits -= 1;
    // The agent's silence counts from here.
    if (!this.#isOver) this.#publish({ ...this.#state, updatedAt: this.clock.now() });
  }

  #restIfIdle(): void {
    const checkpoints = this.#checkpoints;
    if (!checkpoints?.latest || this.#isOver || this.#placeWaits > 0) return;
    if (!this.prompts.isAwaited || checkpoints.isChanging) return;
    checkpoints.noteSurvival();
    this.#options.place?.leave();
  }

  #take(taken: AgentEvent): void {
    this.#releaseFiles(taken);
    const event = this.#dataUrls.strip(taken);
    if (!this.#admit(event)) return;
    if (event.type === "approval_resolved" && !this.#options.recorded)
      this.#skip("only a person can settle an approval");
    else if (event.type === "approval_request" || event.type === "question")
      void this.prompts.open(event);
    else this.#dispatch(event);
  }

  #admit(event: AgentEvent): boolean {
    const passed = this.#limits.admit(event, this.#state);
    if (passed === undefined) return true;
    const error = { kind: "limit", message: `The run passed the limit of ${passed}` };
    this.#dispatch({ type: "run_end", outcome: "failed", error });
    return false;
  }

  /** Shares the files of the open passage's data URLs, if this event is about to end the passage. */
  #releaseFiles(next: AgentEvent): void {
    const endsPassage = (): boolean => {
      const { end, openPassage } = reduce(this.#state, next, this.clock.now());
      return end !== undefined || openPassage === undefined;
    };
    if (!this.#dataUrls.isDue(next, endsPassage)) return;
    for (const event of this.#dataUrls.release()) if (this.#admit(event)) this.#dispatch(event);
  }

  #dispatch(event: AgentEvent): void {
    this.#releaseFiles(event);
    const before = this.#state;
    if (this.#isOver) return;
    const state = this.#withEnding(this.#reduce(before, event));
    if (state === before) return;
    this.#phase = "working";
    if (!state.end) this.#checkpoints?.note(event, state);
    this.#publish(state);
    this.#environment.onEvent?.(event);
    if (event.type === "agent_update")
      announceReport(event, state, this.#options, this.#environment.logger);
    if (state.end) {
      this.#logFailure(state.end, event.meta);
      this.#close();
    }
    this.prompts.sync();
    if (state.end) this.prompts.close();
    else if (event.type === "tool_execution_end") this.#restIfIdle();
  }

  #reduce(state: RunState, event: AgentEvent, at?: number): RunState {
    const now = this.clock.now();
    const skip = (reason: string): void => this.#skip(reason);
    return this.#rewind?.reduce(state, event, now, skip, at) ?? reduce(state, event, now, skip);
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
    if (byGrant && !this.#state.end)
      this.#publish(noteDecision(this.#state, callId, "allow_always", user && nameOf(user)));
  }

  #publish(state: RunState): void {
    this.#state = state;
    this.state$.next(state);
  }

  #close(): void {
    const state = this.snapshot();
    const { outcome = "interrupted", error } = state.end ?? {};
    this.#checkpoints?.close();
    this.#abort.abort();
    this.#steering.complete();
    this.state$.complete();
    this.#resolve({ outcome, error, state, text: answerOf(state) });
  }

  #logFailure({ outcome, error }: Ending, detail: unknown): void {
    if (outcome !== "failed" && !error) return;
    const fields = { runId: this.id, outcome, kind: error?.kind, detail };
    this.#environment.logger.error(
      fields,
      `The run did not finish: ${error?.message ?? "no cause given"}`,
    );
  }

  #skip(reason: string): void {
    if (++this.#skips > MAX_LOGGED_SKIPS) return;
    this.#environment.logger.warn({ runId: this.id }, `Skipped an event: ${reason}`);
  }
}
