import type { Logger } from "@underway/core";
import type { Live, RunOptions, RunResult, ShownRun } from "@underway/delivery";
import { NEVER, type SchedulerLike, Subject, takeUntil, timer } from "rxjs";
import { approversFor } from "../access.ts";
import type { Request } from "../conversation/request.ts";
import { KEEP_JOBS_MS } from "../store/records.ts";

const FIRST_PAUSE_MS = 60_000;
const MAX_PAUSE_MS = 3_600_000;

export interface DeliveriesContext {
  readonly live: Live;
  readonly logger: Logger;
  readonly scheduler: SchedulerLike;
  readonly retry: (request: Request) => void;
  readonly report: (result: RunResult) => void;
}

/** Sees each run of one account through to a final chat, and only then lets its record go. */
export class Deliveries {
  readonly #context: DeliveriesContext;
  readonly #pending = new Set<Promise<void>>();
  readonly #closing = new Subject<void>();
  #closed = false;

  constructor(context: DeliveriesContext) {
    this.#context = context;
  }

  follow(run: ShownRun, request: Request): void {
    const { logger, report } = this.#context;
    this.#watch(run, request, FIRST_PAUSE_MS);
    void run.result.then((result) => {
      const { outcome, delivered, unconfirmedSends } = result;
      const { conversationId: conversation } = request;
      logger.info(
        { runId: run.id, conversation, outcome, delivered, unconfirmedSends },
        "Run ended",
      );
      report(result);
    });
  }

  /** Finishes showing a run that an earlier connection started. No agent is called. */
  takeOver(request: Request): void {
    this.follow(this.#resume(request), request);
  }

  /** Makes the Retry button of a final chat work again. */
  restoreRetry(request: Request): void {
    const { run } = request.ticket.record;
    if (run) this.#context.live.resume(run, this.#optionsFor(request));
  }

  /** Plans no further attempt, and resolves once those under way have ended and are recorded. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#closing.next();
    await Promise.all(this.#pending);
  }

  #resume(request: Request): ShownRun {
    const { live } = this.#context;
    const { ticket, message } = request;
    const options: RunOptions = {
      ...this.#optionsFor(request),
      journal: { save: (run) => ticket.save({ run }) },
    };
    if (ticket.record.run) return live.resume(ticket.record.run, options);
    // It was cut off before it had anything to journal.
    const run = live.start(message.address, NEVER, options);
    run.stop("interrupted");
    return run;
  }

  #optionsFor(request: Request): RunOptions {
    const { message, settings, ticket, conversationId } = request;
    const { streamMode = settings.streamMode, level = settings.progress.level } =
      ticket.record.look ?? {};
    return {
      request: { text: message.text, user: message.user, conversationId },
      settings: { ...settings, streamMode, progress: { ...settings.progress, level } },
      approvers: approversFor(message.user, settings),
      onRetry: ticket.isReplaced ? undefined : () => this.#context.retry(request),
    };
  }

  #watch(run: ShownRun, request: Request, pauseMs: number): void {
    const settled = run.result.then(async (result) => {
      await this.#settle(result, request, pauseMs);
      this.#pending.delete(settled);
    });
    this.#pending.add(settled);
  }

  async #settle(result: RunResult, request: Request, pauseMs: number): Promise<void> {
    const { logger, scheduler } = this.#context;
    const { run } = request.ticket.record;
    if (run?.finished !== false) {
      const offersRetry = result.outcome === "failed" || result.outcome === "interrupted";
      return request.ticket.release({ retryable: offersRetry && result.delivered });
    }
    const { runId, startedAt, end } = run.state;
    if (scheduler.now() - (end?.at ?? startedAt) >= KEEP_JOBS_MS) {
      logger.error({ runId }, "A run's chat could not be finished, and is given up for good");
      return request.ticket.release();
    }
    if (this.#closed) return;
    logger.warn({ runId }, `A run's chat is not final; trying again in ${pauseMs / 1000}s`);
    timer(pauseMs, scheduler)
      .pipe(takeUntil(this.#closing))
      .subscribe(() =>
        this.#watch(this.#resume(request), request, Math.min(pauseMs * 2, MAX_PAUSE_MS)),
      );
  }
}
