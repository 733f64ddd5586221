import {
  type AgentContext,
  type AgentEvent,
  type AskRequest,
  type CheckpointOptions,
  type ConfirmRequest,
  initialState,
  type Json,
  reduce,
  type RunState,
} from "@underway/core";
import { isActive, isOpenPrompt } from "@underway/core/state";
import { filter, map, NEVER, type Subscription } from "rxjs";
import type { CallContext, Run } from "../loop/run.ts";

/** A sub-agent's words are its result, and its plan and its ending are not the run's. */
const KEPT_BACK: ReadonlySet<AgentEvent["type"]> = new Set([
  "run_start",
  "text_delta",
  "text_replace",
  "thinking_delta",
  "plan_update",
  "approval_resolved",
]);

/**
 * One sub-agent's part of a run. Every id gains a prefix on its way up and loses it on its way
 * down, so the sub-agent works as if it were alone.
 */
export class Branch {
  readonly context: AgentContext;
  readonly #id: string;
  readonly #run: Run;
  readonly #ended = new AbortController();
  readonly #replies: Subscription;
  readonly #keep: CallContext["keep"];
  /** The ids of its calls that change nothing. */
  readonly #repeatable = new Set<string>();
  #onRestart: CheckpointOptions["onRestart"];
  #state: RunState;
  #promptCount: number;

  /** Its id is that of the call that starts it. */
  constructor(name: string, { callId: id, run, subAgent, keep }: CallContext) {
    const { context } = run;
    const prefix = `${id}/`;
    this.#id = id;
    this.#run = run;
    this.#keep = keep;
    this.#onRestart = subAgent?.onRestart;
    this.#state = subAgent?.state ?? initialState(context.runId, 0);
    this.#promptCount = subAgent?.promptCount ?? 0;
    this.context = {
      ...context,
      signal: AbortSignal.any([context.signal, this.#ended.signal]),
      state: objectAt(context.state, `agent:${name}`),
      steering$: NEVER,
      checkpoint: context.checkpoint && ((value, options) => this.#checkpoint(value, options)),
      resumed: structuredClone(subAgent?.value),
      continued: subAgent?.continued,
      replies$: context.replies$.pipe(
        filter((reply) => ("callId" in reply ? reply.callId : reply.questionId).startsWith(prefix)),
        map((reply) => renamed(reply, (it) => it.slice(prefix.length))),
      ),
      confirm: (call) => this.#confirm(call),
      ask: (question) => this.#ask(typeof question === "string" ? { text: question } : question),
    };
    this.#replies = this.context.replies$.subscribe((reply) => this.#record(reply));
    run.emit({ type: "subagent_start", agentId: id, name, callId: id });
  }

  take(event: AgentEvent): void {
    if (event.type === "run_end") {
      const { agentId, outcome } = event;
      if (agentId !== undefined)
        return this.take({ type: "subagent_end", agentId, status: outcome });
      this.#withdraw();
      return this.#record(event);
    }
    if (event.type !== "approval_resolved") this.#record(event);
    if (!KEPT_BACK.has(event.type)) this.#run.emit(this.#lifted(this.#watched(event)));
  }

  close(): RunState {
    this.#ended.abort();
    this.#replies.unsubscribe();
    const status = this.#state.end?.outcome ?? "stopped";
    this.#run.emit({ type: "subagent_end", agentId: this.#id, status });
    return this.#state;
  }

  get #isOver(): boolean {
    return this.#state.end !== undefined || this.context.signal.aborted;
  }

  async #checkpoint(value: Json, options: CheckpointOptions = {}): Promise<void> {
    const { onRestart, canContinue } = options;
    const copy = copyOf(value);
    if (this.#isOver || copy === undefined) return;
    this.#onRestart = onRestart;
    const state = wordsOf(this.#state);
    await this.#keep({
      value: copy,
      onRestart,
      canContinue,
      state,
      promptCount: this.#promptCount,
    });
  }

  /**
   * Another call may make a checkpoint at any time, and the run then takes each call that has ended
   * as accounted for. So when one of the sub-agent's ends, its own checkpoint is void until the next.
   */
  #watched(event: AgentEvent): AgentEvent {
    if (event.type === "tool_execution_start") {
      // That work goes on elsewhere, and the sub-agent only picks it up.
      if (this.#onRestart === "reattach") return { ...event, repeatable: true };
      if (event.repeatable) this.#repeatable.add(event.callId);
      if (event.repeatable === false) this.#repeatable.delete(event.callId);
    }
    const isChange = event.type === "tool_execution_end" && !this.#repeatable.has(event.callId);
    if (isChange && (this.#onRestart ?? "resume") === "resume") void this.#keep(undefined);
    return event;
  }

  async #confirm(call: ConfirmRequest): Promise<boolean> {
    if (this.#isOver) return false;
    const callId = call.callId ?? `#${++this.#promptCount}`;
    const event = { ...call, callId, type: "approval_request" } as const;
    this.#record(event);
    const isAllowed = (await this.#run.context.confirm(this.#lifted(event))) && !this.#isOver;
    if (isAllowed && call.callId === undefined) this.take({ type: "tool_execution_end", callId });
    return isAllowed;
  }

  async #ask(question: AskRequest): Promise<string | undefined> {
    if (this.#isOver) return undefined;
    const questionId = question.questionId ?? `#${++this.#promptCount}`;
    const event = { ...question, questionId, type: "question" } as const;
    this.#record(event);
    return this.#run.context.ask(this.#lifted(event));
  }

  /** The run goes on, so nothing else would close what the sub-agent left open. */
  #withdraw(): void {
    const { entries, agents } = this.#state;
    for (const entry of entries) {
      if (entry.kind === "tool" && isActive(entry)) {
        this.take({ type: "tool_execution_end", callId: entry.callId, status: "cancelled" });
      } else if (entry.kind === "question" && isOpenPrompt(entry)) {
        this.take({ type: "question_answered", questionId: entry.questionId, answer: "" });
      }
    }
    for (const { agentId, status } of agents) {
      if (status === "executing") this.take({ type: "subagent_end", agentId, status: "cancelled" });
    }
  }

  #record(event: AgentEvent): void {
    this.#state = reduce(this.#state, event, 0);
  }

  #lifted<Event extends AgentEvent>(event: Event): Event {
    const lift = (id: string | undefined): string =>
      id === undefined ? this.#id : `${this.#id}/${id}`;
    const parent = event.type === "subagent_start" && { parentId: lift(event.parentId) };
    return { ...renamed(event, lift), ...parent, agentId: lift(event.agentId) };
  }
}

function renamed<Event extends AgentEvent>(event: Event, rename: (id: string) => string): Event {
  if ("questionId" in event) return { ...event, questionId: rename(event.questionId) };
  if ("callId" in event && event.callId !== undefined)
    return { ...event, callId: rename(event.callId) };
  return event;
}

/** All that a sub-agent's answer needs. The other entries only keep their places. */
function wordsOf(state: RunState): RunState {
  const blank = { kind: "text", text: "" } as const;
  const entries = state.entries.map((entry) => (entry.kind === "text" ? entry : blank));
  return { ...state, entries, agents: [] };
}

function copyOf(value: Json): Json | undefined {
  try {
    return JSON.parse(JSON.stringify(value)) as Json;
  } catch {
    return undefined;
  }
}

function objectAt(state: Record<string, Json>, key: string): Record<string, Json> {
  const found = state[key];
  const isObject = typeof found === "object" && found !== null && !Array.isArray(found);
  return isObject ? found : (state[key] = {});
}
