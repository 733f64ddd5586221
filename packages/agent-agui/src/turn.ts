import { randomUUID } from "node:crypto";
import { EventType, PROTOCOL_VERSION, type ResumeEntry, type RunAgentInput } from "@ag-ui/core";
import {
  type AgentContext,
  AgentError,
  type AgentEvent,
  type AgentRequest,
  type EventOf,
  type Logger,
  withoutHeaders,
} from "@underway/core";
import { Calls } from "./calls.ts";
import { failureOf } from "./errors.ts";
import { cancelled, settle } from "./interrupts.ts";
import { MAX_RESUMES, MAX_WARNINGS } from "./limits.ts";
import type { AgUiAgentOptions } from "./options.ts";
import { type Remote, remoteRun } from "./remote-run.ts";
import { Thread } from "./thread.ts";
import { Translator } from "./translator.ts";

type RunEnd = EventOf<"run_end">;
type RemoteOutcome = NonNullable<Remote<"RUN_FINISHED">["outcome"]>;
type Events<Result> = AsyncGenerator<AgentEvent, Result>;

const NO_SUCH_TOOL = "The agent left this call to its client, which has no such tool.";

/** One request and its answer, which take one run of the endpoint and another per interrupt. */
export class Turn {
  readonly #options: AgUiAgentOptions;
  readonly #context: AgentContext;
  readonly #logger: Logger;
  readonly #thread: Thread;
  readonly #calls: Calls;
  readonly #translator: Translator;
  readonly #warnings = new Set<string>();
  /** Whether the endpoint has sent any event, and whether any of them was work. */
  #wasReached = false;
  #wasAccepted = false;

  constructor(
    options: AgUiAgentOptions,
    request: AgentRequest,
    context: AgentContext,
    logger: Logger,
  ) {
    this.#options = options;
    this.#context = context;
    this.#logger = logger;
    this.#thread = new Thread(options.url, request, context.state);
    this.#calls = new Calls(this.#thread);
    this.#translator = new Translator(this.#thread, this.#calls, this.#warn);
  }

  async *events(): Events<void> {
    const { signal } = this.#context;
    // After Stop the state is stored without waiting for this generator.
    const saveAtStop = (): void => this.#thread.save({ withTurn: true }, this.#warn);
    signal.addEventListener("abort", saveAtStop, { once: true });
    let end: RunEnd;
    try {
      end = yield* this.#converse();
    } catch (error) {
      end = this.#endOfThrow(error);
    }
    signal.removeEventListener("abort", saveAtStop);
    if (signal.aborted) return yield { type: "run_end", outcome: "stopped" };
    this.#thread.save({ withTurn: end.outcome === "completed" }, this.#warn);
    yield end;
  }

  async *#converse(): Events<RunEnd> {
    let outcome = yield* this.#firstRun();
    for (let resumes = 0; outcome.type === "interrupt"; resumes += 1) {
      this.#thread.openInterrupts = outcome.interrupts.map((interrupt) => interrupt.id);
      if (resumes === MAX_RESUMES) {
        throw new AgentError("limit", `The agent interrupted one turn over ${MAX_RESUMES} times.`);
      }
      const resume: ResumeEntry[] = [];
      for (const interrupt of outcome.interrupts) {
        resume.push(yield* settle(interrupt, this.#calls, this.#context));
        this.#context.signal.throwIfAborted();
      }
      outcome = yield* this.#run(resume);
    }
    if (outcome.type === "cancelled") {
      return { type: "run_end", outcome: "interrupted", error: "The agent cancelled its run." };
    }
    if (this.#translator.isCutOff) {
      const error = "The agent finished its run in the middle of a message.";
      return { type: "run_end", outcome: "interrupted", error };
    }
    const { pendingToolCallIds: pending = [] } = outcome;
    for (const id of pending)
      yield* this.#calls.end(id, { status: "blocked", error: NO_SUCH_TOOL });
    return pending.length > 0
      ? { type: "run_end", outcome: "interrupted", error: NO_SUCH_TOOL }
      : { type: "run_end", outcome: "completed" };
  }

  /** An endpoint refuses a message while an interrupt is open, and a resume for one it has lost. */
  async *#firstRun(): Events<RemoteOutcome> {
    const leftOpen = this.#thread.openInterrupts.map(cancelled);
    if (leftOpen.length === 0) return yield* this.#run();
    try {
      return yield* this.#run(leftOpen);
    } catch (error) {
      if (this.#wasAccepted || failureOf(error).kind !== "provider") throw error;
      return yield* this.#run();
    }
  }

  async *#run(resume?: ResumeEntry[]): Events<RemoteOutcome> {
    const { id: threadId, messages, state } = this.#thread;
    const input: RunAgentInput = {
      threadId,
      runId: randomUUID(),
      protocolVersion: PROTOCOL_VERSION,
      messages,
      state: state ?? {},
      tools: [],
      context: [],
      forwardedProps: {},
      resume,
    };
    this.#translator.startRun();
    const { signal } = this.#context;
    for await (const event of remoteRun(this.#options, input, { signal, warn: this.#warn })) {
      this.#wasReached = true;
      if (event.type === EventType.RUN_STARTED) continue;
      if (event.type === EventType.RUN_ERROR) {
        throw new AgentError(
          "provider",
          event.code ? `${event.code}: ${event.message}` : event.message,
        );
      }
      this.#wasAccepted = true;
      this.#thread.openInterrupts = [];
      yield* this.#translator.translate(event);
      if (event.type === EventType.RUN_FINISHED) return event.outcome ?? { type: "success" };
    }
    throw this.#wasReached
      ? new AgentError("unreachable", "The agent's stream ended before its run did.")
      : new AgentError("protocol", 'The response held no AG-UI events. Is "url" the endpoint?');
  }

  #endOfThrow(thrown: unknown): RunEnd {
    const { kind, message } = failureOf(thrown);
    const wasCut = this.#wasReached && (kind === "unreachable" || kind === "timeout");
    const error = { kind, message: withoutHeaders(message, this.#options.headers) };
    return { type: "run_end", outcome: wasCut ? "interrupted" : "failed", error };
  }

  readonly #warn = (message: string): void => {
    if (this.#warnings.has(message) || this.#warnings.size >= MAX_WARNINGS) return;
    this.#warnings.add(message);
    const { runId } = this.#context;
    this.#logger.warn({ runId }, withoutHeaders(message, this.#options.headers));
  };
}
