import {
  type Agent,
  extendToolHistory,
  type Logger,
  type Outcome,
  type User,
} from "@underway/core";
import type { Fate, Journal, Live, Run, RunEnd, ShownRun } from "@underway/delivery";
import { approversFor } from "../access/access.ts";
import type { Notify } from "../reception/notices.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { Deliveries } from "../recovery/deliveries.ts";
import type { JobRecord } from "../store/job-record.ts";
import type { Records } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import type { Tracer } from "../telemetry/tracer.ts";
import type { Durations } from "./durations.ts";
import { emptyMemory, extendHistory, type Memory, snapshotState } from "./memory.ts";
import type { Request } from "./request.ts";
import type { Slots } from "./slots.ts";
import type { StartGate } from "./start-gate.ts";

/** What all the runs of one account share. */
export interface JobContext {
  readonly agent: Agent;
  readonly slots: Slots;
  readonly gate: StartGate;
  readonly live: Live;
  readonly deliveries: Deliveries;
  readonly notify: Notify;
  readonly records: Records;
  readonly durations: Durations;
  readonly recorder: Recorder | undefined;
  readonly monitor?: Monitor;
  readonly tracer?: Tracer;
  readonly logger: Logger;
  readonly retry: (request: Request) => void;
}

/** One accepted message on its way to an answer. It can be stopped before its run has begun. */
export class Job {
  readonly request: Request;
  readonly #context: JobContext;
  readonly #approvers: readonly string[];
  readonly #cancel = new AbortController();
  #phase: "waiting" | "running" | "ended" = "waiting";
  #run: Run | undefined;
  #remember = true;

  constructor(request: Request, context: JobContext) {
    this.request = request;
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

  /** Passes a message to the working agent, and makes it part of the question if it was taken. */
  steer({ message: { text, user } }: Request): boolean {
    if (!this.run?.steer(text, user)) return false;
    const { ticket } = this.request;
    const { message } = ticket.record;
    void ticket.note({ message: { ...message, text: `${message.text}\n\n${text}` } });
    return true;
  }

  stop(outcome: "stopped" | "interrupted" = "stopped"): void {
    this.#forgo(outcome === "stopped" ? "dropped" : "refused");
    this.run?.stop(outcome);
    this.#end();
  }

  /** Leaves a job that has not begun in the store, for the next connection to run. */
  park(): void {
    const { ticket } = this.request;
    if (ticket.record.stage === "started") void ticket.note({ stage: "queued", look: undefined });
    this.#end();
  }

  /** Stops the job, and leaves no trace of it in the conversation's memory. */
  discard(): void {
    this.#remember = false;
    this.stop();
  }

  /** Resolves when the agent is done and the memory is saved. It never rejects. */
  async perform(): Promise<Outcome> {
    const { slots, gate, records, notify, logger } = this.#context;
    const { message, settings, conversationId, ticket } = this.request;
    const { signal } = this.#cancel;
    let outcome: Outcome = "stopped";
    if (slots.full) notify(message.address, settings.strings.agentBusy);
    try {
      await slots.use(signal, async () => {
        await gate.pass(signal);
        const memory = (await records.conversations.read(conversationId)) ?? emptyMemory();
        if (signal.aborted) return;
        const look = { streamMode: settings.streamMode, level: settings.progress.level };
        await ticket.save({ stage: "started", look });
        if (!signal.aborted) outcome = await this.#answer(memory);
      });
    } catch (error) {
      logger.error({ conversation: conversationId, error }, "A run could not be started");
      notify(message.address, settings.strings.notStarted);
      this.#forgo("refused");
      outcome = "failed";
    }
    this.#phase = "ended";
    return outcome;
  }

  #end(): void {
    this.#cancel.abort();
    this.#phase = "ended";
  }

  #forgo(fate: Fate): void {
    if (this.#phase !== "waiting") return;
    this.request.message.tracker?.onNoRun(fate);
    void this.request.ticket.release();
  }

  async #answer(memory: Memory): Promise<Outcome> {
    const { agent, live, deliveries, logger, retry, monitor, tracer } = this.#context;
    const { address, text, user, replyTo } = this.request.message;
    const { conversationId, ticket } = this.request;
    const state = structuredClone(memory.state);
    const alwaysAllowed = new Set(
      memory.alwaysAllowed.filter((grant) => grant.user === user.id).map((grant) => grant.tool),
    );

    // The memory goes in one write with the first record of the run's end. A crash then leaves
    // either an answer that is remembered, or an interrupted run that is not.
    let onRemembered: (() => void) | undefined;
    const remembered = new Promise<void>((resolve) => (onRemembered = resolve));
    const remember = async (news: Partial<JobRecord>): Promise<void> => {
      const done = onRemembered;
      onRemembered = undefined;
      await this.#save(news, this.#extend(memory, await run.ended, state, alwaysAllowed));
      done?.();
    };
    const journal: Journal = {
      save: (record) =>
        record.state.end && onRemembered ? remember({ run: record }) : ticket.note({ run: record }),
    };

    const measured = monitor?.onRun();
    const start = (source: Agent): ShownRun =>
      live.start(address, source, {
        request: { text, conversationId, user, replyTo, history: structuredClone(memory.history) },
        message: this.request.message,
        settings: this.request.settings,
        approvers: this.#approvers,
        state,
        alwaysAllowed,
        usualDurations: this.#context.durations.usual,
        journal: ticket.isStored ? journal : undefined,
        onRetry: () => retry(this.request),
        onWrite: measured?.onWrite,
      });
    const run = tracer ? tracer(agent, start) : start(agent);
    this.#context.recorder?.(run, this.request.settings);
    this.#run = run;
    this.#phase = "running";
    const fields = { runId: run.id, conversation: conversationId };
    logger.info({ ...fields, user: user.id }, "Run started");
    logger.debug({ ...fields, text }, "Request");
    deliveries.follow(run, this.request);

    const end = await run.ended;
    measured?.onEnd(end.outcome);
    void this.#context.durations.learn(end.state);
    this.#phase = "ended";
    await (ticket.isStored ? remembered : remember({}));
    return end.outcome;
  }

  #extend(
    memory: Memory,
    end: RunEnd,
    state: Memory["state"],
    alwaysAllowed: ReadonlySet<string>,
  ): Memory {
    const { text, user, files = [] } = this.request.ticket.record.message;
    const question = [text, ...files.map(({ name }) => `📎 ${name}`)].filter(Boolean).join("\n");
    return {
      history: extendHistory(memory.history, question, end),
      state: this.#snapshot(state) ?? memory.state,
      alwaysAllowed: [
        ...memory.alwaysAllowed.filter((grant) => grant.user !== user.id),
        ...Array.from(alwaysAllowed, (tool) => ({ user: user.id, tool })),
      ],
      executions: extendToolHistory(memory.executions ?? [], end.state),
      latestAsker: user.id,
    };
  }

  #snapshot(state: Memory["state"]): Memory["state"] | undefined {
    try {
      return snapshotState(state);
    } catch (error) {
      this.#context.logger.warn(
        { conversation: this.request.conversationId, error },
        "The agent's state cannot be saved, so its earlier state stays",
      );
      return undefined;
    }
  }

  #save(news: Partial<JobRecord>, memory: Memory): Promise<void> {
    const { conversationId, ticket } = this.request;
    const { conversations } = this.#context.records;
    return ticket.note(
      news,
      ...(this.#remember ? [conversations.put(conversationId, memory)] : []),
    );
  }
}
