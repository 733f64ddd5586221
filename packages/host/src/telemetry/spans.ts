import {
  type Attributes,
  type Context,
  context,
  ROOT_CONTEXT,
  type Span,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import {
  type Agent,
  type Outcome,
  reduce,
  type RunState,
  type ToolExecutionInfo,
  type ToolStatus,
} from "@underway/core";
import { kindOfFailure, observeAgent, shorten } from "@underway/core/internal";
import { isActive, type SubAgent } from "@underway/core/state";
import type { Run, Secrets } from "@underway/delivery";
import { Observable } from "rxjs";
import { maskOf } from "../config/secrets.ts";
import type { TracerFor } from "./tracer.ts";

const SCOPE = "underway";
const MAX_NAME_LENGTH = 100;

/** Spans hold names, ids, counts and outcomes, and never what anybody wrote or a tool was given. */
export function createTracer(secrets: () => Secrets): TracerFor {
  const clean = (name: string): string => shorten(maskOf(secrets())(name), MAX_NAME_LENGTH);
  return (account) => (agent, start, isResumed) => {
    // A root span: the active span may be that of an unrelated request, which woke the queue.
    const span = begin("invoke_agent", account.agent, undefined, {
      "gen_ai.agent.name": account.agent,
      "underway.account": account.id,
    });
    try {
      const run = start(within(trace.setSpan(ROOT_CONTEXT, span), agent));
      const spans = new RunSpans(run, span, clean);
      if (span.isRecording()) {
        if (isResumed) spans.skipEarlier();
        run.state$.subscribe((state) => spans.follow(state));
        // A run that is left for the next process has no end of its own.
        void run.ended.then(({ state, outcome }) => {
          if (!state.end)
            spans.follow(reduce(state, { type: "run_end", outcome }, state.updatedAt));
        });
      }
      return run;
    } catch (error) {
      finish(span, "failed");
      throw error;
    }
  };
}

/** Runs the agent in `active`, but emits outside it, or shared timers would pass it to other runs. */
function within(active: Context, agent: Agent): Agent {
  const traced: Agent = (...args) =>
    new Observable((subscriber) =>
      context.with(active, () =>
        observeAgent(() => agent(...args)).subscribe({
          next: context.bind(ROOT_CONTEXT, (event) => subscriber.next(event)),
          error: context.bind(ROOT_CONTEXT, (error: unknown) => subscriber.error(error)),
          complete: context.bind(ROOT_CONTEXT, () => subscriber.complete()),
        }),
      ),
    );
  return Object.assign(traced, { takesAudio: agent.takesAudio, controls: agent.controls });
}

/** Keeps a span for each tool call and sub-agent in a run's state, and ends them as they end. */
class RunSpans {
  readonly #run: Run;
  readonly #root: Span;
  readonly #clean: (name: string) => string;
  readonly #calls = new Map<string, Span>();
  readonly #agents = new Map<string, Span>();
  /** By index in `entries` and in `agents`, so that a text delta needs no search of either. */
  readonly #openCalls = new Map<number, Span>();
  readonly #openAgents = new Map<number, Span>();
  #seen = { entries: 0, agents: 0 };
  /** The checkpoint that a resumed run goes on from. */
  #earlier: RunState | undefined;
  /** The indexes below `#seen` at which a resumed run has an open call, or may put a new one. */
  #reopened: number[] = [];

  constructor(run: Run, root: Span, clean: (name: string) => string) {
    this.#run = run;
    this.#root = root.setAttribute("underway.run.id", run.id);
    this.#clean = clean;
  }

  /** Leaves out what had ended by the checkpoint, which an earlier process has traced. */
  skipEarlier(): void {
    const { entries } = (this.#earlier = this.#run.snapshot());
    const lastCall = entries.findLastIndex(({ kind }) => kind === "tool");
    this.#seen.entries = entries.length;
    this.#reopened = entries.flatMap((entry, index) =>
      index > lastCall || (entry.kind === "tool" && isActive(entry)) ? [index] : [],
    );
  }

  follow({ entries, agents, end, usage }: RunState): void {
    const hasGrown = entries.length > this.#seen.entries || agents.length > this.#seen.agents;
    if (hasGrown || this.#reopened.some((index) => entries[index]?.kind === "tool"))
      this.#beginNew();
    for (const [index, span] of this.#openCalls) {
      const call = entries[index];
      if (call?.kind !== "tool" || isActive(call)) continue;
      this.#openCalls.delete(index);
      finish(span, call.status);
    }
    for (const [index, span] of this.#openAgents) {
      const status = agents[index]?.status ?? "executing";
      if (status === "executing") continue;
      this.#openAgents.delete(index);
      finish(span, status);
    }
    if (!end) return;
    const input = usage.inputTokens - (this.#earlier?.usage.inputTokens ?? 0);
    const output = usage.outputTokens - (this.#earlier?.usage.outputTokens ?? 0);
    if (input + output > 0) {
      this.#root.setAttribute("gen_ai.usage.input_tokens", input);
      this.#root.setAttribute("gen_ai.usage.output_tokens", output);
    }
    // An agent may put any text in `kind`.
    const kind = kindOfFailure(end.error);
    finish(this.#root, end.outcome, kind === end.error?.kind ? kind : undefined);
  }

  /** Begins the spans of new calls and sub-agents, parents first, with their redacted names. */
  #beginNew(): void {
    const { entries, agents } = this.#run.snapshot();
    const seen = this.#seen;
    this.#seen = { entries: entries.length, agents: agents.length };
    const added = entries.slice(seen.entries).map((_entry, n) => seen.entries + n);
    const calls = new Map([...this.#reopened, ...added].map((index) => [index, entries[index]]));
    this.#reopened = this.#reopened.filter((index) => entries[index]?.kind !== "tool");
    const beginCalls = (isDue: (call: ToolExecutionInfo) => boolean): void => {
      for (const [index, call] of calls) {
        if (call?.kind !== "tool" || !isDue(call)) continue;
        calls.delete(index);
        this.#openCalls.set(index, this.#beginCall(call));
      }
    };
    for (const [n, agent] of agents.slice(seen.agents).entries()) {
      const statusThen = this.#earlier?.agents[seen.agents + n]?.status ?? "executing";
      if (statusThen !== "executing") continue;
      beginCalls(({ callId }) => callId === agent.callId);
      this.#openAgents.set(seen.agents + n, this.#beginAgent(agent));
    }
    beginCalls(() => true);
  }

  #beginCall({ callId, toolName, agentId }: ToolExecutionInfo): Span {
    const name = this.#clean(toolName);
    const span = begin("execute_tool", name, find(this.#agents, agentId) ?? this.#root, {
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": this.#clean(callId),
    });
    this.#calls.set(callId, span);
    return span;
  }

  #beginAgent(agent: SubAgent): Span {
    const name = this.#clean(agent.name);
    const parent = find(this.#calls, agent.callId) ?? find(this.#agents, agent.parentId);
    const span = begin("invoke_agent", name, parent ?? this.#root, { "gen_ai.agent.name": name });
    this.#agents.set(agent.agentId, span);
    return span;
  }
}

function find(spans: ReadonlyMap<string, Span>, id: string | undefined): Span | undefined {
  return id === undefined ? undefined : spans.get(id);
}

function begin(
  operation: "invoke_agent" | "execute_tool",
  name: string,
  parent: Span | undefined,
  more: Attributes,
): Span {
  const attributes = { "gen_ai.operation.name": operation, ...more };
  const under = parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
  return trace.getTracer(SCOPE).startSpan(`${operation} ${name}`, { attributes }, under);
}

/** A span that was cancelled or blocked ends with no status, being neither success nor error. */
function finish(span: Span, outcome: Outcome | ToolStatus, errorType: string = outcome): void {
  span.setAttribute("underway.outcome", outcome);
  if (outcome === "completed" || outcome === "success") span.setStatus({ code: SpanStatusCode.OK });
  if (outcome === "failed" || outcome === "interrupted") {
    span.setAttribute("error.type", errorType).setStatus({ code: SpanStatusCode.ERROR });
  }
  span.end();
}
