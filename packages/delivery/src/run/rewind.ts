import type { AgentEvent } from "@underway/core";
import { type Entry, reduce, type RunState } from "@underway/core/state";
import type { Resumable } from "../journal/checkpoint.ts";

/** Keeps an index taken, and shows nothing. */
const BLANK: Entry = { kind: "text", text: "" };

/**
 * A run that has gone back to its checkpoint. The chat still shows what came later, and its buttons
 * and messages go by the indexes of those entries. So they are kept as a tail behind the agent's own,
 * which take their places one by one:
 *
 * - Old text stays until the agent writes again, so that its message is edited and not removed.
 * - A prompt that may be joined stays where it is.
 * - A new prompt or file goes after the whole tail, so that no old message can stand for it.
 */
export class Rewind {
  /** The state to go on from. */
  readonly start: RunState;
  readonly #prompts: ReadonlySet<number>;
  /** How many entries are the agent's own. The rest are the tail. */
  #own: number;

  /** `shown` is the journal's state, which has all that a reader may have seen. */
  constructor({ checkpoint, since }: Resumable, shown: RunState | undefined, now: number) {
    const { state } = checkpoint;
    const prompts = new Map(since.prompts.map(({ entry, prompt }) => [entry, prompt]));
    const length = [...prompts.keys()].reduce(
      (most, entry) => Math.max(most, entry + 1),
      Math.max(state.entries.length, shown?.entries.length ?? 0),
    );
    const entries = Array.from({ length }, (_, index): Entry => {
      const [own, old] = [state.entries[index], shown?.entries[index]];
      if (own?.kind === "file") return old ?? own;
      return prompts.get(index) ?? own ?? (old?.kind === "text" ? { ...old } : BLANK);
    });
    this.#prompts = new Set(prompts.keys());
    this.#own = state.entries.length;
    const reasoningSince = state.reasoningSince === undefined ? undefined : now;
    this.start = { ...state, entries, updatedAt: now, reasoningSince };
  }

  /** The state without its tail. */
  own(state: RunState): RunState {
    const { entries } = state;
    return this.#own < entries.length ? { ...state, entries: entries.slice(0, this.#own) } : state;
  }

  /** As `reduce`. With `at`, the event asks again for the prompt at that index, and replaces it. */
  reduce(
    state: RunState,
    event: AgentEvent,
    now: number,
    onSkip: (reason: string) => void,
    at?: number,
  ): RunState {
    if (event.type === "run_end" && event.agentId === undefined) {
      const isAnswered = event.outcome === "completed";
      const entries = isAnswered ? this.#withoutOldText(state.entries) : state.entries;
      return reduce({ ...state, entries }, event, now, onSkip);
    }
    const whole = at === undefined ? state : { ...state, entries: state.entries.with(at, BLANK) };
    const before = this.own(whole);
    const after = reduce(before, event, now, onSkip);
    if (after === before) return state;

    const count = before.entries.length;
    const added = after.entries.slice(count);
    const writes = after.entries.some(
      (entry, index) => entry.kind === "text" && entry !== before.entries[index],
    );
    const old =
      writes || !added.every(fillsTail) ? this.#withoutOldText(whole.entries) : whole.entries;
    const entries = [...after.entries.slice(0, count), ...old.slice(count)];
    let { openPassage } = after;
    for (const entry of added) {
      const index = fillsTail(entry) ? this.#nextFree() : (at ?? entries.length);
      entries[index] = entry;
      this.#own = Math.max(this.#own, index + 1);
      if (entry.kind === "text") openPassage = index;
    }
    return { ...after, entries, openPassage };
  }

  #nextFree(): number {
    let index = this.#own;
    while (this.#prompts.has(index)) index += 1;
    return index;
  }

  #withoutOldText(entries: readonly Entry[]): readonly Entry[] {
    return entries.map((it, index) => (index >= this.#own && it.kind === "text" ? BLANK : it));
  }
}

function fillsTail({ kind }: Entry): boolean {
  return kind === "text" || kind === "reasoning" || kind === "tool";
}
