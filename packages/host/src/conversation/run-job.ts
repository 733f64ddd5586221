import type { Agent, Logger, Outcome, User } from "@underway/core";
import type { Address, Journal } from "@underway/delivery";
import type {
  CheckpointStore,
  Gathered,
  HostedLive,
  HostedRun,
  HostedRunOptions,
  Place,
  Resumable,
} from "@underway/delivery/internal";
import type { SchedulerLike } from "rxjs";
import type { Deliveries } from "../job/deliveries.ts";
import type { Job } from "../job/job.ts";
import { readResumable } from "../job/stored-jobs.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { JobRecord } from "../store/job-record.ts";
import type { Records } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import type { Tracer } from "../telemetry/tracer.ts";
import type { Controls } from "./controls.ts";
import type { Durations } from "./durations.ts";
import type { Memories, OpenMemory, RunMemory } from "./memories.ts";
import { extendMemory, grantsOf, snapshotState, withGrants } from "./memory.ts";
import type { Notices } from "./notices.ts";
import type { Selections } from "./selections.ts";
import type { RunLimit } from "./run-limit.ts";
import type { StartGate } from "./start-gate.ts";
import { whatHoldsUp } from "./waiting.ts";

/** An agent of the config, with what one account keeps about it. */
export interface NamedAgent {
  readonly name: string;
  readonly agent: Agent;
  readonly limit: RunLimit;
  /** A run that waits for a person then keeps its place under the limit. */
  readonly sharesFolder?: boolean;
  readonly durations: Durations;
  readonly tracer?: Tracer;
}

/** What all the runs of one account share. */
export interface RunContext {
  /** Throws if the config has no such agent. */
  readonly agentFor: (name: string) => NamedAgent;
  readonly selections: Selections;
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

/** A job whose turn it is in its conversation. */
interface JobTurn {
  readonly job: Job;
  readonly agent: NamedAgent;
  readonly place: Place;
  readonly isRemembered: () => boolean;
  /** The checkpoint that its run goes on from, or continues. */
  readonly resumable?: Resumable;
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
  const { selections, notices, deliveries, logger } = context;
  try {
    const agent = context.agentFor(await selections.agentOf(job));
    const place = agent.limit.placeFor(job);
    const turn = { job, agent, place, isRemembered };
    const { state } = job;
    const running =
      state.name === "resuming" ? goOn(turn, state.resumable, context) : begin(turn, context);
    return await running.finally(() => place.leave());
  } catch (error) {
    logger.error({ conversation: job.conversationId, error }, "A run could not be started");
    if (job.state.name === "resuming") {
      const { resumable } = job.state;
      job.deliver();
      deliveries.takeOver(job, resumable);
    } else {
      notices.tell(job, "notStarted");
      job.stop("interrupted");
    }
    return "failed";
  }
}

/** Starts a new run once it has its place. */
async function begin(turn: JobTurn, context: RunContext): Promise<Outcome> {
  const { gate, memories, controls, notices, scheduler } = context;
  const { job, agent, place } = turn;
  const { conversationId, signal } = job;
  if (agent.limit.isReached) {
    const lines = [notices.text(job, "agentBusy"), whatHoldsUp(job, agent.limit, scheduler)];
    notices.post(job.message.address, lines.filter(Boolean).join("\n"));
  }
  await place.take();
  if (signal.aborted) return "stopped";
  await gate.pass(signal);
  const resumable = await readResumable(job.record, context);
  // Asking afresh instead would repeat what the earlier run did.
  if (job.record.continued && !(resumable && job.keepsCheckpoints))
    throw new Error("There is no checkpoint to continue from.");
  return memories.use(conversationId, agent.name, async (memory) => {
    const own = await controls.inTurn(job, async () => {
      await controls.applyPending(job, agent.name, memory);
      return openRun(turn, memory, memory.value.state);
    });
    try {
      await prepare(job, context);
      return signal.aborted
        ? "stopped"
        : await answer({ ...turn, resumable }, memory, own, context);
    } finally {
      memory.run = undefined;
    }
  });
}

/** Restores a run at once, so that its buttons work while its agent still waits for a place. */
function goOn(turn: JobTurn, resumable: Resumable, context: RunContext): Promise<Outcome> {
  const { job, agent, place } = turn;
  let opened: Promise<void> | undefined;
  // Only the first time: a decision must reach the agent even while the account is shutting down.
  const take = (): Promise<void> =>
    place.take().then(() => (opened ??= context.gate.pass(job.signal)));
  return context.memories.use(job.conversationId, agent.name, async (memory) => {
    const own = openRun(turn, memory, resumable.checkpoint.agentState);
    try {
      return await answer({ ...turn, resumable, place: { ...place, take } }, memory, own, context);
    } finally {
      memory.run = undefined;
    }
  });
}

function openRun(
  { job, agent }: JobTurn,
  memory: OpenMemory,
  state: RunMemory["state"],
): RunMemory {
  const asker = job.message.user.id;
  const grants = grantsOf(memory.value, asker, agent.name);
  return (memory.run = { asker, state: structuredClone(state), grants });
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
  { job, agent: named, place, resumable, isRemembered }: JobTurn,
  memory: OpenMemory,
  { state, grants }: RunMemory,
  { live, deliveries, records, recorder, monitor, logger, retry, mayRetry, admits }: RunContext,
): Promise<Outcome> {
  const { name, agent, durations, tracer, sharesFolder } = named;
  const { message, conversationId, runSettings: settings } = job;
  const isResumed = job.state.name === "resuming";
  const { address, text, user } = message;
  const edit = memory.editor();
  const asked = resumable?.request.text ?? text;
  let gathered = resumable && gatheredEarlier(resumable, message.id);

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
      gathered &&= { ...gathered, text: gathered.text + job.message.text.slice(asked.length) };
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
    async save(record) {
      await job.storage.saveFiles(record);
      const news = { run: record };
      await (record.state.end && onRemembered ? remember(news) : job.note(news));
    },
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

  // A grant goes in one write with the decision that made it.
  let savedGrant = grants.at(-1);
  const checkpoints: CheckpointStore = {
    async save(parts) {
      const newest = grants.at(-1);
      const isNew = newest !== savedGrant && isRemembered();
      await job.storage.saveCheckpoint(
        parts,
        isNew ? edit({ alwaysAllowed: withGrants(memory.value, user.id, name, grants) }) : [],
      );
      savedGrant = newest;
    },
  };

  const measured = monitor?.onRun(isResumed);
  const options: HostedRunOptions = {
    request: {
      text,
      conversationId: memory.id,
      user: job.asked?.user,
      history: structuredClone(memory.value.history),
    },
    message: job.asked,
    gather: {
      mark: memory.value.thread,
      admits: async (author) => job.mayControl(author) || admits(author, address),
      onGathered: (it) => (gathered = it),
    },
    settings,
    currentApprovers: () => job.approvers,
    state,
    saveState,
    grants,
    usualDurations: durations.usual,
    journal: job.isStored ? journal : undefined,
    onRetry: () => retry(job),
    mayRetry: () => mayRetry(job),
    onWrite: measured?.onWrite,
    checkpoints: job.keepsCheckpoints ? checkpoints : undefined,
    resumable,
    continued: job.record.continued,
    place: sharesFolder ? { ...place, leave() {} } : place,
  };
  const start = (source: Agent): HostedRun =>
    isResumed
      ? live.goOn(address, job.record.run, source, options)
      : live.start(address, source, options);
  const run = tracer ? tracer(agent, start, isResumed) : start(agent);
  job.start(run);
  // A recording is a series of events, which cannot go back to a checkpoint.
  if (!isResumed) recorder?.(run, settings);
  const fields = { runId: run.id, conversation: conversationId };
  logger.info({ ...fields, user: user.id }, isResumed ? "Run resumed" : "Run started");
  logger.debug({ ...fields, text }, "Request");
  deliveries.follow(job, run);

  const end = await run.ended;
  measured?.onEnd(end.outcome, run.isSuspended);
  if (!run.isSuspended) void durations.learn(end.state);
  await (job.isStored ? Promise.race([remembered, run.result]) : remember({}));
  return end.outcome;
}

function gatheredEarlier({ request: { gathered } }: Resumable, messageId: string): Gathered {
  const { text, quoted, threadGap } = gathered;
  return { text, quoted, readUpTo: threadGap === "unreadable" ? undefined : messageId };
}
