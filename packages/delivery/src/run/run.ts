import {
  type Action,
  type AgentContext,
  type AgentEvent,
  agentEventSchema,
  type AgentRequest,
  answerOf,
  callSafely,
  type Ending,
  eventStream,
  initialState,
  type Logger,
  mark,
  reduce,
  type RunState,
  type Settings,
  type User,
} from "@underway/core";
import { noteDecision } from "@underway/core/internal";
import { fromEvent, ReplaySubject, type SchedulerLike, Subject, takeUntil } from "rxjs";
import type { Verdict } from "../contract/presenter.ts";
import { DataUrls } from "../gate/data-urls.ts";
import { createGate, type Gate } from "../gate/gate.ts";
import type { Redactor } from "../gate/secrets.ts";
import { type Decided, logDecision } from "./decision-log.ts";
import { Grants } from "./grants.ts";
import { MAX_FILE_BYTES, RunLimits } from "./limits.ts";
import { allows, nameOf, Prompts, type PromptReply, type PromptRequest } from "./prompts.ts";
import { announceReport } from "./reports.ts";
import { whenStalled } from "./stall.ts";
import { randomToken } from "./tokens.ts";
import type { ControlOptions, Run, RunEnd, Source } from "./types.ts";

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
  readonly #options: ControlOptions;
  readonly #approvers: readonly string[];
  readonly #limits = new RunLimits();
  readonly #dataUrls = new DataUrls((MAX_FILE_BYTES * 4) / 3);
  readonly #abort = new AbortController();
  readonly #steering = new Subject<string>();
  #state: RunState;
  #skips = 0;
  #retried = false;
  #wasWithdrawn = false;
  #resolve: (end: RunEnd) => void = () => {};

  constructor(environment: RunEnvironment, options: ControlOptions) {
    const { scheduler, settings, request, state } = environment;
    this.#environment = environment;
    this.#options = options;
    this.#approvers = options.approvers ?? (request.user ? [request.user.id] : []);
    this.id = state?.runId ?? randomToken(RUN_ID_LENGTH);
    this.#state = state ?? {
      ...initialState(this.id, scheduler.now()),
      usualDurations: options.usualDurations,
    };
    this.state$.next(this.#state);
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    this.gate = createGate(environment.redactor, settings.startsInReasoning && !state);
    this.prompts = new Prompts({
      scheduler,
      timeoutMs: settings.approvalTimeoutMs,
      asker: request.user,
      approvers: this.#approvers,
      grants: new Grants(this.#approvers, options.grants, options.alwaysAllowed),
      state: () => this.#state,
      dispatch: (event) => this.#dispatch(event),
      mark: (entry, change) => this.#publish(mark(this.#state, entry, change)),
      onDecided: (decided) => this.#noteDecision(decided),
    });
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

  start(source: Source): void {
    const { request, settings, scheduler } = this.#environment;
    this.state$
      .pipe(whenStalled(settings.stallTimeoutMs, scheduler))
      .subscribe((event) => this.#dispatch(event));
    const events$ = eventStream(
      () => (typeof source === "function" ? source(request, this.#context()) : source),
      (reason) => this.#skip(reason),
    );
    // A source that emits as it is subscribed to must be able to see that the run has ended.
    const ended$ = fromEvent(this.#abort.signal, "abort");
    events$.pipe(takeUntil(ended$)).subscribe((event) => this.#take(event));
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
    if (end || entries.length + agents.length + plan.length > 0) return false;
    this.#wasWithdrawn = true;
    this.#dispatch({ type: "run_end", outcome: "completed", silent: true });
    return true;
  }

  answer(text: string, user: User): boolean {
    return this.prompts.answer(text, user);
  }

  decide(code: string, decision: "allow" | "deny", user: User): Verdict {
    return this.prompts.decide(code, decision, user);
  }

  steer(text: string, user: User): boolean {
    if (!this.#steering.observed || user.id !== this.#environment.request.user?.id) return false;
    this.#steering.next(text);
    return true;
  }

  #context(): AgentContext {
    return {
      runId: this.id,
      signal: this.#abort.signal,
      wantsProgress: this.#environment.settings.streamMode !== "off",
      state: this.#options.state ?? {},
      ...(this.#options.saveState && { saveState: this.#options.saveState }),
      steering$: this.#steering.asObservable(),
      replies$: this.prompts.replies$.asObservable(),
      confirm: async ({ onFeedback, ...call }) => {
        const callId = call.callId ?? randomToken(RUN_ID_LENGTH);
        const reply = await this.#ask({ ...call, type: "approval_request", callId });
        // The run may have been stopped between the press and now.
        const allowed = reply !== undefined && allows(reply) && !this.#state.end;
        if (allowed && call.callId === undefined)
          this.#dispatch({ type: "tool_execution_end", callId });
        const feedback = reply?.type === "approval_resolved" ? reply.feedback : undefined;
        if (feedback)
          callSafely(this.#environment.logger, "onFeedback", () => onFeedback?.(feedback));
        return allowed;
      },
      ask: async (question) => {
        const fields = typeof question === "string" ? { text: question } : question;
        const reply = await this.#ask({
          questionId: randomToken(RUN_ID_LENGTH),
          ...fields,
          type: "question",
        });
        return reply?.type === "question_answered" && reply.answer !== ""
          ? reply.answer
          : undefined;
      },
    };
  }

  async #ask(request: PromptRequest): Promise<PromptReply | undefined> {
    const parsed = agentEventSchema.safeParse(request);
    if (!parsed.success) this.#skip(parsed.error.message);
    return parsed.success && this.#admit(parsed.data)
      ? this.prompts.open(parsed.data as PromptRequest)
      : undefined;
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
    if (before.end) return;
    const { scheduler } = this.#environment;
    const state = reduce(before, event, scheduler.now(), (reason) => this.#skip(reason));
    if (state === before) return;
    this.#publish(state);
    this.#environment.onEvent?.(event);
    if (event.type === "agent_update")
      announceReport(event, state, this.#options, this.#environment.logger);
    if (state.end) {
      this.#logFailure(state.end, event.meta);
      this.#close();
    }
    this.prompts.sync();
    if (state.end) this.prompts.replies$.complete();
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
    const { outcome = "completed", error } = state.end ?? {};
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
