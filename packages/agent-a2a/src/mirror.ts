import { type AgentEvent, initialState, reduce, type RunState } from "@underway/core";
import { eventsBetween } from "@underway/core/state";

const START = initialState("", 0);

/**
 * The remote run, as far as its events have been passed on. A snapshot may tell the same run in
 * fewer events, so what is new in one is found by comparing states, never by counting.
 */
export class Mirror {
  #state: RunState;

  constructor(saved = START) {
    this.#state = saved;
  }

  /** The state for a checkpoint, without the contents of its files. */
  get saved(): RunState | undefined {
    if (this.#state === START) return undefined;
    const entries = this.#state.entries.map((it) =>
      it.kind === "file" ? { ...it, data: undefined } : it,
    );
    return { ...this.#state, entries };
  }

  /** Notes events that are all new, and returns them. */
  add(events: readonly AgentEvent[]): readonly AgentEvent[] {
    this.#state = events.reduce(apply, this.#state);
    return events;
  }

  /** Takes the events of the whole run, and returns those that bring a reader up to it. */
  catchUp(events: readonly AgentEvent[]): readonly AgentEvent[] {
    if (this.#state === START) return this.add(events);
    const later = events.reduce(apply, START);
    // A file never changes, though a checkpoint has left out its contents.
    const entries = this.#state.entries.map((it, index) =>
      it.kind === "file" ? (later.entries[index] ?? it) : it,
    );
    const missed = eventsBetween({ ...this.#state, entries }, later)
      .filter(({ type }) => type !== "approval_resolved")
      .map((event) => withOwnSegment(event, later));
    this.#state = later;
    return missed;
  }
}

function apply(state: RunState, event: AgentEvent): RunState {
  const next = reduce(state, event, 0);
  if (event.type !== "approval_request") return next;
  // Decisions are never sent, and a request left open would hide what its call does next.
  return reduce(next, { type: "approval_resolved", callId: event.callId, decision: "allow" }, 0);
}

/** `eventsBetween` names a passage by its index, and later updates will use the server's name. */
function withOwnSegment(event: AgentEvent, { entries }: RunState): AgentEvent {
  if (event.type !== "text_delta" && event.type !== "text_replace") return event;
  const passage = entries[Number(event.segment)];
  return passage?.kind === "text" ? { ...event, segment: passage.segment } : event;
}
