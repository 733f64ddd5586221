import { randomUUID } from "node:crypto";
import {
  EventType,
  type Interrupt,
  PROTOCOL_VERSION,
  type ResumeEntry,
  type RunAgentInput,
} from "@ag-ui/core";
import {
  type AgentContext,
  AgentError,
  type AgentEvent,
  type AgentRequest,
  type EventOf,
  type Json,
  type Logger,
} from "@underway/core";
import { continuedRequest, withoutHeaders } from "@underway/core/internal";
import { z } from "zod";
import { Calls, type PausedCalls } from "./calls.ts";
import { failureOf } from "./errors.ts";
import { cancelled, settle } from "./interrupts.ts";
import { MAX_RESUMES, MAX_WARNINGS } from "./limits.ts";
import type { AgUiAgentOptions } from "./options.ts";
import { type Remote, remoteRun } from "./remote-run.ts";
import { type PausedThread, Thread } from "./thread.ts";
import { type PausedTranslator, Translator } from "./translator.ts";

type RunEnd = EventOf<"run_end">;
type RemoteOutcome = NonNullable<Remote<"RUN_FINISHED">["outcome"]>;
type Events<Result> = AsyncGenerator<AgentEvent, Result>;

/** The interrupts that ended a run, with the answers so far, and the turn's resumes before it. */
interface Pause {
  readonly interrupts: readonly Interrupt[];
  readonly answers: readonly ResumeEntry[];
  readonly resumes: number;
}

/** A turn that waits for a person, as another process needs it. */
interface Checkpoint {
  readonly endpoint: string;
  readonly pause: Pause;
  readonly thread: PausedThread;
  readonly calls: PausedCalls;
  readonly translator: PausedTranslator;
}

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
  /** Whether a cut would offer Continue, which needs the turn's messages. */
  #canContinue: boolean;

  constructor(
    options: AgUiAgentOptions,
    request: AgentRequest,
    context: AgentContext,
    logger: Logger,
  ) {
    this.#options = options;
    this.#context = context;
    this.#logger = logger;
    this.#thread = new Thread(
      options.url,
      continuedRequest(request, context.continued),
      context.state,
    );
    this.#canContinue = context.continued !== undefined;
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
    const withTurn =
      end.outcome === "completed" || (end.outcome === "interrupted" && this.#canContinue);
    this.#thread.save({ withTurn }, this.#warn);
    yield end;
  }

  async *#converse(): Events<RunEnd> {
    const { resumed, continued } = this.#context;
    let pause: Pause | undefined;
    if (resumed !== undefined && !continued) {
      pause = this.#restore(resumed);
      const error = "The run was started with another agent.";
      if (!pause) return { type: "run_end", outcome: "interrupted", error };
    }
    let outcome = yield* pause ? this.#answer(pause) : this.#firstRun();
    for (let resumes = pause ? pause.resumes + 1 : 0; outcome.type === "interrupt"; resumes += 1) {
      outcome = yield* this.#answer({ interrupts: outcome.interrupts, answers: [], resumes });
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

  /** Puts each interrupt that has no answer to the chat, and posts the run that resumes them. */
  async *#answer({ interrupts, resumes, ...pause }: Pause): Events<RemoteOutcome> {
    this.#thread.openInterrupts = interrupts.map((interrupt) => interrupt.id);
    if (resumes === MAX_RESUMES) {
      throw new AgentError("limit", `The agent interrupted one turn over ${MAX_RESUMES} times.`);
    }
    const answers = [...pause.answers];
    for (const interrupt of interrupts.slice(answers.length)) {
      await this.#savePause({ interrupts, answers, resumes });
      answers.push(yield* settle(interrupt, this.#calls, this.#context));
      this.#context.signal.throwIfAborted();
    }
    this.#canContinue = this.#context.checkpoint !== undefined;
    await this.#savePost();
    // With only the pause in the store, a restart would post these answers again.
    await this.#context.flush?.();
    return yield* this.#run(answers);
  }

  /** The endpoint is at rest, so a call that looks open is in no doubt. */
  async #savePause(pause: Pause): Promise<void> {
    if (!this.#context.checkpoint) return;
    this.#thread.save({ withTurn: false }, this.#warn);
    const checkpoint: Checkpoint = {
      endpoint: this.#thread.key,
      pause,
      thread: this.#thread.paused,
      calls: this.#calls.paused,
      translator: this.#translator.paused,
    };
    await this.#context.checkpoint(checkpoint as unknown as Json, { onRestart: "reattach" });
  }

  /** A post cannot be joined or safely repeated, so only a person can go on from this checkpoint. */
  async #savePost(): Promise<void> {
    if (!this.#canContinue) return;
    this.#thread.save({ withTurn: true }, this.#warn);
    await this.#context.checkpoint?.("posted", { onRestart: "wait" });
  }

  /** Gives nothing if the config has changed, so that the value is another agent's or endpoint's. */
  #restore(resumed: Json): Pause | undefined {
    const isOurs = z.object({ endpoint: z.literal(this.#thread.key) }).safeParse(resumed).success;
    if (!isOurs) return undefined;
    const { pause, thread, calls, translator } = resumed as unknown as Checkpoint;
    this.#thread.restore(thread);
    this.#calls.restore(calls);
    this.#translator.restore(translator);
    this.#wasReached = true;
    return pause;
  }

  /** An endpoint refuses a message while an interrupt is open, and a resume for one it has lost. */
  async *#firstRun(): Events<RemoteOutcome> {
    const leftOpen = this.#thread.openInterrupts.map(cancelled);
    if (leftOpen.length === 0) return yield* this.#run();
    try {
      return yield* this.#run(leftOpen);
    } catch (error) {
      if (this.#wasAccepted || failureOf(error).kind !== "provider") throw error;
      this.#thread.endOpenCalls();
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
      const isProgress =
        this.#thread.openInterrupts.length > 0 || event.type === EventType.TOOL_CALL_RESULT;
      this.#thread.openInterrupts = [];
      yield* this.#translator.translate(event);
      if (isProgress) await this.#savePost();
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
