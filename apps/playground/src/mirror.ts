import {
  type AgentEvent,
  type EventOf,
  initialState,
  type RunState,
  type Strings,
} from "@underway/core";
import { eventsBetween, isOpenPrompt, isRisky } from "@underway/core/state";
import type { Address, PresentedRun, ShownRun } from "@underway/delivery";
import { filter, Subject } from "rxjs";
import { type Pane, VIEWER } from "./pane.ts";

/** The run has the only clock that may close a prompt or call it stalled. */
const NEVER_MS = 2 ** 31 - 1;

type Reply = EventOf<"approval_resolved" | "question_answered">;

export interface Seat {
  readonly pane: Pane;
  readonly address: Address;
}

/**
 * Shows one run in several panes. Each pane has a copy of it that is fed the run's events, and
 * whatever the viewer does to a copy is done to the run and to the other copies.
 */
export class Mirror {
  /** The run's events. They come from states past the exit gate, so they hold no secret. */
  readonly events$ = new Subject<AgentEvent>();
  readonly #run: PresentedRun;
  /** The prompts whose reply the copies have had, or are being given. */
  readonly #settled = new Set<string>();
  readonly #feed = new Subject<{ readonly event: AgentEvent; readonly from?: Seat }>();
  readonly #copies = new Map<Seat, ShownRun>();
  #state: RunState | undefined;
  #ended = false;
  #retried = false;

  constructor(run: PresentedRun) {
    this.#run = run;
  }

  get runId(): string {
    return this.#run.id;
  }

  get isOver(): boolean {
    return this.#ended;
  }

  /** Resolves when every chat is final. */
  async show(seats: readonly Seat[]): Promise<void> {
    for (const seat of seats) this.#copies.set(seat, this.#copyAt(seat));
    this.#run.state$.subscribe((state) => {
      const earlier = this.#state ?? initialState(state.runId, state.startedAt);
      this.#state = state;
      for (const event of eventsBetween(earlier, state)) this.#tell(event);
    });
    await Promise.all(Array.from(this.#copies.values(), (copy) => copy.result));
  }

  #copyAt(seat: Seat): ShownRun {
    const { pane, address } = seat;
    const { id, settings } = this.#run;
    const events$ = new Subject<AgentEvent>();
    this.#feed.pipe(filter(({ from }) => from !== seat)).subscribe((it) => events$.next(it.event));
    const copy = pane.live.start(
      pane.calls.addressFor(id, address),
      (_request, { replies$ }) => {
        replies$.subscribe((reply) => this.#settle(reply, seat));
        return events$;
      },
      {
        request: { user: VIEWER },
        settings: {
          ...settings,
          strings: withReference(settings.strings, id),
          approvalTimeoutMs: NEVER_MS,
          stallTimeoutMs: NEVER_MS,
          startsInReasoning: false,
        },
        recorded: true,
        onRetry: () => this.#retry(seat),
      },
    );
    copy.state$.subscribe(({ end }) => {
      if (end) this.#end({ type: "run_end", outcome: end.outcome, error: end.error }, seat);
    });
    return copy;
  }

  /** Retries once. The other panes' Retry is pressed too, which is what removes that button. */
  #retry(from: Seat): void {
    if (this.#retried) return;
    this.#retried = true;
    this.#run.act({ verb: "retry" }, VIEWER);
    for (const [seat, copy] of this.#copies) {
      if (seat !== from) void copy.result.then(() => seat.pane.pressRetry(copy.id));
    }
  }

  /** Passes an event on once, to every copy but the one that it came from. */
  #tell(event: AgentEvent, from?: Seat): boolean {
    if (this.#ended) return false;
    if (event.type === "approval_request" || event.type === "question") {
      this.#settled.delete(promptKey(event));
    } else if (event.type === "approval_resolved" || event.type === "question_answered") {
      if (this.#settled.has(promptKey(event))) return false;
      this.#settled.add(promptKey(event));
    }
    this.#ended = event.type === "run_end";
    this.events$.next(event);
    this.#feed.next({ event, from });
    return true;
  }

  #end(event: EventOf<"run_end">, from?: Seat): void {
    if (this.#tell(event, from)) this.#run.act({ verb: "stop" }, VIEWER);
  }

  /** The other copies are told in the same tick, so no second decision can come between. */
  #settle(reply: Reply, from: Seat): void {
    const entries = this.#state?.entries ?? [];
    const entry = entries.findIndex((it) => isOpenPrompt(it) && promptKey(it) === promptKey(reply));
    const prompt = entries[entry];
    // A copy also replies to a prompt that the run has withdrawn, and that is no decision.
    if (!isOpenPrompt(prompt) || !this.#tell(reply, from)) return;

    if (prompt.kind === "question" && reply.type === "question_answered") {
      const option = prompt.options.indexOf(reply.answer);
      this.#run.act({ verb: "answer", entry, option }, VIEWER);
    } else if (prompt.kind === "approval" && reply.type === "approval_resolved") {
      const verb = VERBS[reply.decision];
      this.#run.act({ verb, entry }, VIEWER);
      // The copy has had its second press already.
      if (verb !== "deny" && isRisky(prompt)) this.#run.act({ verb: "confirm", entry }, VIEWER);
    }
  }
}

const VERBS = { allow: "approve", allow_always: "always", deny: "deny", expired: "deny" } as const;

/** A copy has an id of its own, but the log knows a failure by the run's. */
function withReference(strings: Strings, runId: string): Strings {
  const filled = Object.entries(strings)
    .filter(([, text]) => text.includes("{reference}"))
    .map(([key, text]) => [key, text.replaceAll("{reference}", runId)] as const);
  return { ...strings, ...Object.fromEntries(filled) };
}

function promptKey(prompt: { readonly callId: string } | { readonly questionId: string }): string {
  return "callId" in prompt ? `approval:${prompt.callId}` : `question:${prompt.questionId}`;
}
