import { ANSWER_LANE, isStatusLane, type Wanted } from "./layout.ts";
import type { Slot } from "./slot.ts";

type Lanes = ReadonlyMap<string, readonly Slot[]>;

/** Where a slot is to go: in place of the one at `index` of `lane`, which has no message. */
interface Move {
  readonly slot: Slot;
  readonly lane: string;
  readonly index: number;
}

function isUntouched(slot: Slot | undefined): boolean {
  return !slot || (slot.state.message.kind === "unsent" && !slot.state.call && !slot.givenUp);
}

/**
 * For a platform that cannot delete. The message that holds a status is not left behind: it becomes
 * the next message of the answer, or else the next status.
 */
export class StatusReuse {
  /** The latest status, and the answer's messages that stand above it. */
  #status: { readonly slot: Slot; readonly above: ReadonlySet<Slot> } | undefined;

  /** Where the status's message is needed now, if anywhere. `lanes` are those of the last view. */
  move(wanted: readonly Wanted[], lanes: Lanes): Move | undefined {
    this.#note(lanes);
    if (!this.#status) return undefined;
    const { slot, above } = this.#status;
    if (slot.state.message.kind !== "sent" || slot.state.call || slot.givenUp) return undefined;
    const answer = lanes.get(ANSWER_LANE) ?? [];
    const index = answer.filter((it) => above.has(it)).length;
    // Once the answer has gone on below it, more text in it would be out of order.
    if (!answer.slice(index).every(isUntouched)) return undefined;
    if (wanted.filter(({ lane }) => lane === ANSWER_LANE).length > index) {
      this.#status = undefined;
      return { slot, lane: ANSWER_LANE, index };
    }
    const lane = wanted.find(({ role }) => role === "status")?.lane;
    return lane && isUntouched(lanes.get(lane)?.[0]) ? { slot, lane, index: 0 } : undefined;
  }

  /** A status's place in the chat is fixed once its send has begun. */
  #note(lanes: Lanes): void {
    if (isUntouched(this.#status?.slot)) this.#status = undefined;
    const [slot] = [...lanes].flatMap(([lane, slots]) => (isStatusLane(lane) ? slots : []));
    if (slot && slot !== this.#status?.slot && !isUntouched(slot))
      this.#status = { slot, above: new Set(lanes.get(ANSWER_LANE)) };
  }
}
