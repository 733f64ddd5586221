import { setMaxListeners } from "node:events";
import type { User } from "@underway/core";
import { fromDate } from "@underway/core/internal";
import type { RunResult, ShownRun } from "@underway/delivery";
import {
  type HostedLive,
  type HostedRunOptions,
  offersRetry,
  type Resumable,
} from "@underway/delivery/internal";
import { NEVER, of, type SchedulerLike } from "rxjs";
import { KEEP_JOBS_MS } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import { pause } from "../timing/wait.ts";
import { Job, type JobContext } from "./job.ts";

const FIRST_PAUSE_MS = 60_000;
const MAX_PAUSE_MS = 3_600_000;

/** Hears of a run whose chat is final. `user` and `messageId` are missing if nobody in the chat asked. */
export type ResultListener = (
  result: RunResult,
  request: {
    readonly chat: string;
    readonly thread?: string;
    readonly user?: User;
    readonly messageId?: string;
    readonly text: string;
  },
) => void;

export interface DeliveriesContext extends JobContext {
  readonly live: HostedLive;
  readonly scheduler: SchedulerLike;
  readonly monitor?: Monitor;
  /** Asks a job's question again, at a press of its Retry button. */
  readonly retry: (job: Job) => void;
  /** Counts a press of Retry against the asker's rate, and says whether it is within that. */
  readonly mayRetry: (job: Job) => boolean;
  readonly onResult?: ResultListener;
}

/** Takes each job of one account from the end of its run to a final chat. It never calls an agent. */
export class Deliveries {
  readonly #context: DeliveriesContext;
  readonly #pending = new Set<Promise<void>>();
  readonly #closing = new AbortController();

  constructor(context: DeliveriesContext) {
    this.#context = context;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Reports the run's result, and finishes the job once its chat is final. */
  follow(job: Job, run: ShownRun): void {
    const { logger, onResult } = this.#context;
    this.#track(job, run);
    void Promise.all([run.ended, run.result])
      .then(([{ state }, result]) => {
        const { outcome, delivered, unconfirmedSends } = result;
        const conversation = job.conversationId;
        if (!state.end)
          return logger.info({ runId: run.id, conversation }, "Run left at its checkpoint");
        logger.info(
          { runId: run.id, conversation, outcome, delivered, unconfirmedSends },
          "Run ended",
        );
        const { message, asked } = job;
        const { chat, thread } = message.address;
        const request = {
          chat,
          thread,
          user: asked?.user,
          messageId: asked?.id,
          text: message.text,
        };
        return onResult?.(result, request);
      })
      .catch((error: unknown) => logger.warn({ runId: run.id, error }, "onResult threw"));
  }

  /** Finishes showing a run that an earlier connection started, and that does not go on. */
  takeOver(job: Job, resumable?: Resumable): void {
    const checkpoints = resumable && {
      save: (parts: Partial<Resumable>) => job.storage.saveCheckpoint(parts),
    };
    this.follow(job, this.#resume(job, { checkpoints, resumable }));
  }

  /** Makes the Retry or Show again button of a final chat work again. */
  restoreButton(job: Job): void {
    if (job.record.run) this.#resume(job, { journal: undefined });
  }

  /** Plans no further attempt, and resolves once those under way have ended and are stored. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#pending);
  }

  #track(job: Job, run: ShownRun): void {
    const done = this.#deliver(job, run)
      .catch(async (error: unknown) => {
        const { logger, monitor } = this.#context;
        logger.error({ runId: run.id, error }, "A run's chat could not be taken up again");
        if (job.park()) return;
        monitor?.onUndelivered();
        await job.finish("shown");
      })
      .finally(() => this.#pending.delete(done));
    this.#pending.add(done);
  }

  async #deliver(job: Job, first: ShownRun): Promise<void> {
    const { logger, scheduler, monitor } = this.#context;
    const { signal } = this.#closing;
    let run = first;
    let pauseMs = FIRST_PAUSE_MS;
    for (;;) {
      const { state } = await run.ended;
      job.deliver();
      const result = await run.result;
      if (!state.end) return void job.park();
      job.noteResult(result);
      const { outcome, delivered, unconfirmedSends, text } = result;
      const lagMs = fromDate(scheduler).now() - state.end.at;

      if (job.record.run?.finished !== false) {
        if (delivered) monitor?.onDelivered(lagMs);
        else monitor?.onUndelivered();
        const isInDoubt = outcome === "completed" && !delivered && unconfirmedSends > 0;
        if (!isInDoubt || text === "") {
          return job.finish(offersRetry(state) && delivered ? "retryable" : "shown");
        }
        // Sending it once more could make a third copy, so the reader is asked whether to.
        await job.note({ run: undefined, unconfirmedAnswer: text });
      } else if (lagMs >= KEEP_JOBS_MS) {
        logger.error(
          { runId: run.id },
          "A run's chat could not be finished, and is given up for good",
        );
        monitor?.onUndelivered();
        return job.finish("shown");
      } else if (!signal.aborted) {
        job.owe();
        logger.warn(
          { runId: run.id },
          `A run's chat is not final; trying again in ${pauseMs / 1000}s`,
        );
        await pause(pauseMs, scheduler, signal);
        pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS);
      }
      if (signal.aborted) return void job.park();
      run = this.#resume(job);
    }
  }

  #resume(job: Job, overrides?: HostedRunOptions): ShownRun {
    const { live } = this.#context;
    const { run, unconfirmedAnswer, message } = job.record;
    const options = { ...this.#optionsFor(job), ...overrides };
    // A completed run beside an unconfirmed answer is that answer being shown again.
    if (unconfirmedAnswer !== undefined && run?.state.end?.outcome !== "completed") {
      const onRetry = options.onRetry && (() => void this.#showAgain(job, unconfirmedAnswer));
      return live.offerAnswer(message.address, run, { ...options, onRetry, mayRetry: undefined });
    }
    if (run) return live.resume(run, options);
    // It was cut off before it had saved anything.
    const empty = live.start(message.address, NEVER, options);
    empty.stop("interrupted");
    return empty;
  }

  async #showAgain(earlier: Job, text: string): Promise<void> {
    const { live, logger } = this.#context;
    const job = new Job(this.#context, { ...earlier.record, run: undefined }, earlier);
    await job.replace(earlier).catch((error: unknown) => {
      logger.error({ error }, "An answer that is being shown again could not be stored");
    });
    const answer$ = of({ type: "text_delta", text } as const);
    this.#track(job, live.start(job.message.address, answer$, this.#optionsFor(job)));
  }

  #optionsFor(job: Job): HostedRunOptions {
    const { message, conversationId } = job;
    return {
      request: { text: message.text, user: job.asked?.user, conversationId },
      message: job.asked,
      settings: job.runSettings,
      currentApprovers: () => job.approvers,
      journal: { save: (run) => job.storage.saveFiles(run).then(() => job.note({ run })) },
      onRetry: job.wasRetried ? undefined : () => this.#context.retry(job),
      mayRetry: () => this.#context.mayRetry(job),
    };
  }
}
