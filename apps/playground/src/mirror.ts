import {
  type AgentEvent,
  type EventOf,
  eventsBetween,
  initialState,
  isOpenPrompt,
  isRisky,
  type RunState,
} from "@underway/core";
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
  #state: RunState | undefined;
  #ended = false;

  constructor(run: PresentedRun) {
    this.#run = run;
  }

  get isOver(): boolean {
    return this.#ended;
  }

  /** Resolves when every chat is final. */
  async show(seats: readonly Seat[]): Promise<void> {
    const copies = seats.map((seat) => this.#copyAt(seat));
    this.#run.state$.subscribe((state) => {
      const earlier = this.#state ?? initialState(state.runId, state.startedAt);
      this.#state = state;
      for (const event of eventsBetween(earlier, state)) this.#tell(event);
    });
    await Promise.all(copies.map((copy) => copy.result));
  }

  /** Ends the run as if its agent had crashed. */
  fail(): void {
    this.#end({ type: "run_end", outcome: "failed", error: "The failure was injected." });
  }

  #copyAt(seat: Seat): ShownRun {
    const { pane, address } = seat;
    const { settings } = this.#run;
    const events$ = new Subject<AgentEvent>();
    this.#feed.pipe(filter(({ from }) => from !== seat)).subscribe((it) => events$.next(it.event));
    const copy = pane.live.start(
      address,
      (_request, { replies$ }) => {
        replies$.subscribe((reply) => this.#settle(reply, seat));
        return events$;
      },
      {
        request: { user: VIEWER },
        settings: {
          ...settings,
          approvalTimeoutMs: NEVER_MS,
          stallTimeoutMs: NEVER_MS,
          startsInReasoning: false,
        },
        recorded: true,
        onRetry: () => {
          if (this.#run.act({ verb: "retry" }, VIEWER) === "accepted") return;
          void pane.live.say(address, settings.strings.buttonExpired);
        },
      },
    );
    copy.state$.subscribe(({ end }) => {
      if (end) this.#end({ type: "run_end", outcome: end.outcome, error: end.error }, seat);
    });
    return copy;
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
    if (!this.#tell(reply, from) || !isOpenPrompt(prompt)) return;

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

function promptKey(prompt: { readonly callId: string } | { readonly questionId: string }): string {
  return "callId" in prompt ? `approval:${prompt.callId}` : `question:${prompt.questionId}`;
}
