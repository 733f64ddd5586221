import {
  type Agent,
  extendToolHistory,
  type Logger,
  type Outcome,
  type User,
} from "@underway/core";
import type { Live, Run, RunResult } from "@underway/delivery";
import { approversFor } from "../access.ts";
import type { ChatSettings } from "../config/types.ts";
import type { Durations } from "../durations.ts";
import type { Notify } from "../notices.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { Records } from "../store/records.ts";
import type { Fate, TrackedMessage } from "../tracking.ts";
import { emptyMemory, extendHistory, type Memory, snapshotState } from "./memory.ts";
import type { Slots } from "./slots.ts";

/** A message, with the settings of the chat that it came from. */
export interface Request {
  readonly message: TrackedMessage;
  readonly settings: ChatSettings;
}

/** What all the runs of one account share. */
export interface JobContext {
  readonly agent: Agent;
  readonly slots: Slots;
  readonly live: Live;
  readonly notify: Notify;
  readonly records: Records;
  readonly durations: Durations;
  readonly recorder: Recorder | undefined;
  readonly logger: Logger;
  readonly retry: (request: Request) => void;
  readonly report: (result: RunResult) => void;
}

/** One accepted message on its way to an answer. It can be stopped before its run has begun. */
export class Job {
  readonly request: Request;
  readonly #conversationId: string;
  readonly #context: JobContext;
  readonly #approvers: readonly string[];
  readonly #cancel = new AbortController();
  #phase: "waiting" | "running" | "ended" = "waiting";
  #run: Run | undefined;
  #remember = true;

  constructor(conversationId: string, request: Request, context: JobContext) {
    this.request = request;
    this.#conversationId = conversationId;
    this.#context = context;
    this.#approvers = approversFor(request.message.user, request.settings);
  }

  get phase(): "waiting" | "running" | "ended" {
    return this.#phase;
  }

  /** The run, while its agent works. */
  get run(): Run | undefined {
    return this.#phase === "running" ? this.#run : undefined;
  }

  isFrom(user: User): boolean {
    return user.id === this.request.message.user.id;
  }

  mayControl(user: User): boolean {
    return this.isFrom(user) || this.#approvers.includes(user.id);
  }

  stop(outcome: "stopped" | "interrupted" = "stopped"): void {
    this.#forgo(outcome === "stopped" ? "dropped" : "refused");
    this.#cancel.abort();
    this.run?.stop(outcome);
    this.#phase = "ended";
  }

  /** Stops the job, and leaves no trace of it in the conversation's memory. */
  discard(): void {
    this.#remember = false;
    this.stop();
  }

  /** Resolves when the agent is done and the memory is saved. It never rejects. */
  async perform(): Promise<Outcome> {
    const { slots, records, notify, logger } = this.#context;
    const { message, settings } = this.request;
    let outcome: Outcome = "stopped";
    if (slots.full) notify(message.address, settings.strings.agentBusy);
    try {
      await slots.use(this.#cancel.signal, async () => {
        const memory = (await records.conversations.read(this.#conversationId)) ?? emptyMemory();
        if (this.#phase === "waiting") outcome = await this.#answer(memory);
      });
    } catch (error) {
      logger.error({ conversation: this.#conversationId, error }, "A run could not be started");
      notify(message.address, settings.strings.notStarted);
      this.#forgo("refused");
      outcome = "failed";
    }
    this.#phase = "ended";
    return outcome;
  }

  #forgo(fate: Fate): void {
    if (this.#phase === "waiting") this.request.message.tracker?.onNoRun(fate);
  }

  async #answer(memory: Memory): Promise<Outcome> {
    const { agent, live, logger, retry, report } = this.#context;
    const { address, text, user, replyTo } = this.request.message;
    const conversationId = this.#conversationId;
    const state = structuredClone(memory.state);
    const alwaysAllowed = new Set(
      memory.alwaysAllowed.filter((grant) => grant.user === user.id).map((grant) => grant.tool),
    );

    const run = live.start(address, agent, {
      request: { text, conversationId, user, replyTo, history: structuredClone(memory.history) },
      settings: this.request.settings,
      approvers: this.#approvers,
      state,
      alwaysAllowed,
      usualDurations: this.#context.durations.usual,
      onRetry: () => retry(this.request),
    });
    this.#context.recorder?.(run, this.request.settings);
    this.#run = run;
    this.#phase = "running";
    const fields = { runId: run.id, conversation: conversationId };
    logger.info({ ...fields, user: user.id }, "Run started");
    logger.debug({ ...fields, text }, "Request");
    void run.result.then((result) => {
      logger.info({ ...fields, outcome: result.outcome, delivered: result.delivered }, "Run ended");
      report(result);
    });

    const end = await run.ended;
    void this.#context.durations.learn(end.state);
    this.#phase = "ended";
    await this.#save({
      history: extendHistory(memory.history, text, end),
      state: this.#snapshot(state) ?? memory.state,
      alwaysAllowed: [
        ...memory.alwaysAllowed.filter((grant) => grant.user !== user.id),
        ...Array.from(alwaysAllowed, (tool) => ({ user: user.id, tool })),
      ],
      executions: extendToolHistory(memory.executions ?? [], end.state),
      latestAsker: user.id,
    });
    return end.outcome;
  }

  #snapshot(state: Memory["state"]): Memory["state"] | undefined {
    try {
      return snapshotState(state);
    } catch (error) {
      this.#context.logger.warn(
        { conversation: this.#conversationId, error },
        "The agent's state cannot be saved, so its earlier state stays",
      );
      return undefined;
    }
  }

  async #save(memory: Memory): Promise<void> {
    if (!this.#remember) return;
    try {
      const { records } = this.#context;
      await records.write(records.conversations.put(this.#conversationId, memory));
    } catch (error) {
      this.#context.logger.error(
        { conversation: this.#conversationId, error },
        "The conversation could not be saved",
      );
    }
  }
}
