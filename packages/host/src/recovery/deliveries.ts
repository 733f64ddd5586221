import type { Live, RunOptions, RunRecord, RunResult, ShownRun } from "@underway/delivery";
import { NEVER, of, type SchedulerLike, Subject, takeUntil, timer } from "rxjs";
import { approversFor } from "../access/access.ts";
import type { Request } from "../conversation/request.ts";
import { KEEP_JOBS_MS } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import { Ticket, type TicketContext } from "./ticket.ts";

const FIRST_PAUSE_MS = 60_000;
const MAX_PAUSE_MS = 3_600_000;

export interface DeliveriesContext extends TicketContext {
  readonly live: Live;
  readonly scheduler: SchedulerLike;
  readonly monitor?: Monitor;
  readonly retry: (request: Request) => void;
  readonly report: (result: RunResult) => void;
}

/** Sees each run of one account through to a final chat, and only then lets its record go. */
export class Deliveries {
  readonly #context: DeliveriesContext;
  readonly #pending = new Set<Promise<void>>();
  readonly #owed = new Set<Ticket>();
  readonly #closing = new Subject<void>();
  #closed = false;

  constructor(context: DeliveriesContext) {
    this.#context = context;
  }

  /** How many runs have ended without their chat being final, those between attempts included. */
  get owed(): number {
    return this.#owed.size;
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
    const options = this.#journaled(request);
    if (ticket.record.run) return live.resume(ticket.record.run, options);
    // It was cut off before it had anything to journal.
    const run = live.start(message.address, NEVER, options);
    run.stop("interrupted");
    return run;
  }

  /** Sends a stored answer at somebody's wish. No agent is called. */
  async #showAgain(earlier: Request, text: string): Promise<void> {
    const { live, logger } = this.#context;
    const record = { ...earlier.ticket.record, run: undefined };
    const ticket = Ticket.issue(this.#context, record, earlier.ticket.isStored);
    await earlier.ticket.replaceWith(ticket).catch((error: unknown) => {
      logger.error({ error }, "An answer that is being shown again could not be stored");
    });
    const request = { ...earlier, ticket };
    const answer$ = of({ type: "text_delta", text } as const);
    const run = live.start(request.message.address, answer$, this.#journaled(request));
    this.#watch(run, request, FIRST_PAUSE_MS);
  }

  #journaled(request: Request): RunOptions {
    const { ticket } = request;
    return { ...this.#optionsFor(request), journal: { save: (run) => ticket.note({ run }) } };
  }

  #optionsFor(request: Request): RunOptions {
    const { message, settings, ticket, conversationId } = request;
    const { streamMode = settings.streamMode, level = settings.progress.level } =
      ticket.record.look ?? {};
    const { unconfirmedAnswer } = ticket.record;
    let { strings } = settings;
    let onRetry = (): void => this.#context.retry(request);
    // Such an answer is offered as an interrupted run is, in other words and with another effect.
    if (unconfirmedAnswer !== undefined) {
      strings = { ...strings, interrupted: strings.maybeUndelivered, retry: strings.showAgain };
      onRetry = () => void this.#showAgain(request, unconfirmedAnswer);
    }
    return {
      request: { text: message.text, user: message.user, conversationId },
      settings: { ...settings, strings, streamMode, progress: { ...settings.progress, level } },
      approvers: approversFor(message.user, settings),
      onRetry: ticket.isReplaced ? undefined : onRetry,
    };
  }

  #watch(run: ShownRun, request: Request, pauseMs: number): void {
    const settled = run.ended.then(async ({ state }) => {
      this.#owed.add(request.ticket);
      await this.#settle(await run.result, state.end?.at ?? state.updatedAt, request, pauseMs);
      this.#pending.delete(settled);
    });
    this.#pending.add(settled);
  }

  async #settle(
    result: RunResult,
    endedAt: number,
    request: Request,
    pauseMs: number,
  ): Promise<void> {
    const { logger, scheduler, monitor } = this.#context;
    const run = owingItsNotice(request.ticket.record.run, result);
    if (run !== request.ticket.record.run) void request.ticket.note({ run });
    if (run?.finished !== false) {
      const { outcome, delivered, unconfirmedSends, text } = result;
      this.#owed.delete(request.ticket);
      if (delivered) monitor?.onDelivered(scheduler.now() - endedAt);
      else monitor?.onUndelivered();
      // Delivery will not risk a third copy, so only the reader can say whether one is needed.
      if (outcome === "completed" && !delivered && unconfirmedSends > 0 && text !== "") {
        void request.ticket.note({ run: undefined, unconfirmedAnswer: text });
        if (!this.#closed) this.#watch(this.#resume(request), request, FIRST_PAUSE_MS);
        return;
      }
      const offersRetry = outcome === "failed" || outcome === "interrupted";
      return request.ticket.release({ retryable: offersRetry && delivered });
    }
    const { runId } = run.state;
    if (scheduler.now() - endedAt >= KEEP_JOBS_MS) {
      logger.error({ runId }, "A run's chat could not be finished, and is given up for good");
      this.#owed.delete(request.ticket);
      monitor?.onUndelivered();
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

/**
 * Reopens a run that did not complete, if sends in doubt left its chat short. Its notice is all that
 * tells the asker so, and no other message could offer it again.
 */
function owingItsNotice(run: RunRecord | undefined, result: RunResult): RunRecord | undefined {
  const { outcome, delivered, unconfirmedSends } = result;
  if (!run || outcome === "completed" || delivered || unconfirmedSends === 0) return run;
  const messages = run.messages.filter(({ id, lane, givenUp }) => !(givenUp && lane && !id));
  // Counted afresh, so that an attempt which is plainly refused is the last.
  return { ...run, messages, unconfirmedSends: 0, finished: false };
}
