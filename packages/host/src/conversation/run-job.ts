import type { Agent, Logger, Outcome, User } from "@underway/core";
import type { Address, Journal } from "@underway/delivery";
import type { Gathered, HostedLive, HostedRun } from "@underway/delivery/internal";
import type { Deliveries } from "../job/deliveries.ts";
import type { Job } from "../job/job.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { Memory } from "../store/conversation-record.ts";
import type { JobRecord } from "../store/job-record.ts";
import type { Records } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import type { Tracer } from "../telemetry/tracer.ts";
import type { Durations } from "./durations.ts";
import { emptyMemory, extendMemory, grantsOf } from "./memory.ts";
import type { Notices } from "./notices.ts";
import type { RunLimit } from "./run-limit.ts";
import type { StartGate } from "./start-gate.ts";

/** An agent of the config, with what one account keeps about it. */
export interface NamedAgent {
  readonly name: string;
  readonly agent: Agent;
  readonly limit: RunLimit;
  readonly durations: Durations;
  readonly tracer?: Tracer;
}

/** What all the runs of one account share. */
export interface RunContext {
  readonly agentFor: (job: Job) => NamedAgent;
  readonly gate: StartGate;
  readonly live: HostedLive;
  readonly deliveries: Deliveries;
  readonly notices: Notices;
  readonly records: Records;
  readonly recorder: Recorder | undefined;
  readonly monitor?: Monitor;
  readonly logger: Logger;
  readonly retry: (job: Job) => void;
  /** What a job must wait for before it starts, if more of it may be on the way. */
  readonly partsDue: (job: Job) => Promise<void> | undefined;
  /** Whether somebody is let in at an address. It never rejects. */
  readonly admits: (user: User, address: Address) => Promise<boolean>;
}

/**
 * Waits until a queued job may run, and runs it. Resolves when the agent is done and the memory is
 * saved, which it is only if `isRemembered` then says so. It never rejects.
 */
export async function runJob(
  job: Job,
  context: RunContext,
  isRemembered: () => boolean,
): Promise<Outcome> {
  const { gate, records, notices, logger } = context;
  const { conversationId, signal } = job;
  let outcome: Outcome = "stopped";
  try {
    const agent = context.agentFor(job);
    if (agent.limit.isReached) notices.tell(job, "agentBusy");
    await agent.limit.use(signal, async () => {
      await gate.pass(signal);
      const memory = (await records.conversations.read(conversationId)) ?? emptyMemory();
      await prepare(job, context);
      if (!signal.aborted) outcome = await answer(job, agent, memory, context, isRemembered);
    });
  } catch (error) {
    logger.error({ conversation: conversationId, error }, "A run could not be started");
    notices.tell(job, "notStarted");
    job.stop("interrupted");
    outcome = "failed";
  }
  return outcome;
}

/** Stores the start of a job once all its parts have come. A part that joins it undoes that step. */
async function prepare(job: Job, { gate, partsDue }: RunContext): Promise<void> {
  while (!job.signal.aborted) {
    const due = partsDue(job);
    if (due) {
      await due;
      await gate.pass(job.signal);
    } else if (job.state.name === "starting") {
      return;
    } else {
      await job.prepare();
      // This takes no time, and lets a channel hand over the next message of the same batch.
      await new Promise((resolve) => process.nextTick(resolve));
    }
  }
}

async function answer(
  job: Job,
  { name, agent, durations, tracer }: NamedAgent,
  memory: Memory,
  { live, deliveries, records, recorder, monitor, logger, retry, admits }: RunContext,
  isRemembered: () => boolean,
): Promise<Outcome> {
  const { message, conversationId, settings, approvers } = job;
  const { address, text, user } = message;
  const state = structuredClone(memory.state);
  const grants = grantsOf(memory, user.id, name);
  let gathered: Gathered | undefined;

  // The memory goes in one write with the first record of the run's end. A crash then leaves
  // either an answer that is remembered, or an interrupted run that is not.
  let onRemembered: (() => void) | undefined;
  const remembered = new Promise<void>((resolve) => (onRemembered = resolve));
  const remember = async (news: Partial<JobRecord>): Promise<void> => {
    const done = onRemembered;
    onRemembered = undefined;
    const end = await run.ended;
    try {
      const next = extendMemory(memory, { job, agent: name, end, state, grants, gathered }, logger);
      const isKept = isRemembered() && !run.wasWithdrawn;
      await job.note(news, ...(isKept ? [records.conversations.put(conversationId, next)] : []));
    } finally {
      done?.();
    }
  };
  const journal: Journal = {
    save: (record) =>
      record.state.end && onRemembered ? remember({ run: record }) : job.note({ run: record }),
  };

  const measured = monitor?.onRun();
  const start = (source: Agent): HostedRun =>
    live.start(address, source, {
      request: { text, conversationId, user, history: structuredClone(memory.history) },
      message,
      gather: {
        mark: memory.thread,
        admits: (author) => admits(author, address),
        onGathered: (it) => (gathered = it),
      },
      settings,
      approvers,
      state,
      grants,
      usualDurations: durations.usual,
      journal: job.isStored ? journal : undefined,
      onRetry: () => retry(job),
      onWrite: measured?.onWrite,
    });
  const run = tracer ? tracer(agent, start) : start(agent);
  job.start(run);
  recorder?.(run, settings);
  const fields = { runId: run.id, conversation: conversationId };
  logger.info({ ...fields, user: user.id }, "Run started");
  logger.debug({ ...fields, text }, "Request");
  deliveries.follow(job, run);

  const end = await run.ended;
  measured?.onEnd(end.outcome);
  void durations.learn(end.state);
  await (job.isStored ? Promise.race([remembered, run.result]) : remember({}));
  return end.outcome;
}
