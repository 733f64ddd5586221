import type { Agent, Logger, Outcome, User } from "@underway/core";
import type { Address, Journal } from "@underway/delivery";
import type { Gathered, HostedLive, HostedRun } from "@underway/delivery/internal";
import type { SchedulerLike } from "rxjs";
import type { Deliveries } from "../job/deliveries.ts";
import type { Job } from "../job/job.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { JobRecord } from "../store/job-record.ts";
import type { Records } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import type { Tracer } from "../telemetry/tracer.ts";
import type { Controls } from "./controls.ts";
import type { Durations } from "./durations.ts";
import type { Memories, OpenMemory, RunMemory } from "./memories.ts";
import { extendMemory, grantsOf, snapshotState } from "./memory.ts";
import type { Notices } from "./notices.ts";
import type { Projects } from "./projects.ts";
import type { RunLimit } from "./run-limit.ts";
import type { StartGate } from "./start-gate.ts";
import { whatHoldsUp } from "./waiting.ts";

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
  /** Throws if the config has no such agent. */
  readonly agentFor: (name: string) => NamedAgent;
  readonly projects: Projects;
  readonly memories: Memories;
  readonly controls: Controls;
  readonly scheduler: SchedulerLike;
  readonly gate: StartGate;
  readonly live: HostedLive;
  readonly deliveries: Deliveries;
  readonly notices: Notices;
  readonly records: Records;
  readonly recorder: Recorder | undefined;
  readonly monitor?: Monitor;
  readonly logger: Logger;
  readonly retry: (job: Job) => void;
  readonly mayRetry: (job: Job) => boolean;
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
  const { gate, projects, memories, controls, notices, scheduler, logger } = context;
  const { conversationId, signal } = job;
  let outcome: Outcome = "stopped";
  try {
    const name = job.record.agent ?? (await projects.agentAt(job.message.address));
    const agent = context.agentFor(name);
    if (agent.limit.isReached) {
      const lines = [notices.text(job, "agentBusy"), whatHoldsUp(job, agent.limit, scheduler)];
      notices.post(job.message.address, lines.filter(Boolean).join("\n"));
    }
    await agent.limit.use(job, async () => {
      await gate.pass(signal);
      await memories.use(conversationId, name, async (memory) => {
        const own = await controls.inTurn(job, async () => {
          await controls.applyPending(job, name, memory);
          const asker = job.message.user.id;
          const state = structuredClone(memory.value.state);
          return (memory.run = { asker, state, grants: grantsOf(memory.value, asker, name) });
        });
        try {
          await prepare(job, context);
          if (!signal.aborted)
            outcome = await answer(job, agent, memory, own, context, isRemembered);
        } finally {
          memory.run = undefined;
        }
      });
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
  memory: OpenMemory,
  { state, grants }: RunMemory,
  { live, deliveries, records, recorder, monitor, logger, retry, mayRetry, admits }: RunContext,
  isRemembered: () => boolean,
): Promise<Outcome> {
  const { message, conversationId, settings, approvers } = job;
  const { address, text, user } = message;
  const edit = memory.editor();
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
      // Steering is added to the job's text after the request has been gathered.
      gathered &&= { ...gathered, text: gathered.text + job.message.text.slice(text.length) };
      const next = extendMemory(
        memory.value,
        { job, agent: name, end, state, grants, gathered },
        logger,
      );
      const isKept = isRemembered() && !run.wasWithdrawn;
      await job.note(news, ...(isKept ? edit(next) : []));
    } finally {
      done?.();
    }
  };
  const journal: Journal = {
    save: (record) =>
      record.state.end && onRemembered ? remember({ run: record }) : job.note({ run: record }),
  };

  const saveState = async (): Promise<void> => {
    if (!onRemembered || !isRemembered()) return;
    try {
      const changes = edit({ state: snapshotState(state) });
      if (changes.length > 0) await records.record(...changes);
    } catch (error) {
      logger.warn({ conversation: conversationId, error }, "The agent's state is not saved yet");
    }
  };

  const measured = monitor?.onRun();
  const start = (source: Agent): HostedRun =>
    live.start(address, source, {
      request: {
        text,
        conversationId: memory.id,
        user: job.asked?.user,
        history: structuredClone(memory.value.history),
      },
      message: job.asked,
      gather: {
        mark: memory.value.thread,
        admits: (author) => admits(author, address),
        onGathered: (it) => (gathered = it),
      },
      settings,
      approvers,
      state,
      saveState,
      grants,
      usualDurations: durations.usual,
      journal: job.isStored ? journal : undefined,
      onRetry: () => retry(job),
      mayRetry: () => mayRetry(job),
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
