import { plainText } from "@underway/markdown";
import type { Write } from "../budget/budget.ts";
import type { Operation } from "../contract/limits.ts";
import type { Chosen } from "./choose.ts";
import { createsMessage } from "./slot.ts";
import type { Pair, Slots } from "./slots.ts";

/** The pause between previews. Each preview lengthens it, so that a long run is no flood. */
const PAUSE_MS = { least: 300, perWrite: 25, most: 5000 };
/** An answer's first write waits for a line of 40 characters and a cut word, but not for long. */
const FIRST_LINE = { chars: 44, waitMs: 300 };
/** Meanwhile the text is looked at when the line should be full, but within these intervals. */
const LOOK_MS = { first: 50, least: 10, most: 100 };
/** A shorter message is not measured against the platform's limit, which costs a rendering. */
const LONG_MESSAGE_CHARS = 2000;

/** The calls that a preview leaves, if its answer may need another message. Otherwise it leaves one. */
export const OVERFLOW_RESERVE = 2;

type Terms = Pick<Write, "since" | "notBefore" | "reserve">;

/** Says when a run that is still going may write, and what it must leave for its ending. */
export class PreviewPace {
  readonly #slots: Slots;
  #previews = 0;
  #lastPreviewAt = -Infinity;

  constructor(slots: Slots) {
    this.#slots = slots;
  }

  terms(chosen: Chosen, operation: Operation, now: number): Terms {
    const { pair, priority } = chosen;
    const { since } = pair.slot.state;
    if (!isOptional(chosen)) {
      const isFirstText = priority === "first" && pair.wanted.midPassage;
      return { since, notBefore: isFirstText ? firstLineAt(pair, now) : 0, reserve: 0 };
    }
    // A stream holds back its first words, so its start may be the first that the reader sees.
    if (operation === "startStream" && pair === this.#answers()[0])
      return { since, notBefore: 0, reserve: 0 };
    const { least, perWrite, most } = PAUSE_MS;
    const pauseMs = Math.min(most, Math.max(least, this.#previews * perWrite));
    const isNew = createsMessage(operation);
    return {
      // Runs take turns, however many messages each has waiting.
      since: priority === "preview" ? Math.max(since, this.#lastPreviewAt) : since,
      notBefore: isNew ? 0 : since + pauseMs,
      // A second call is kept for the next message, so that message may use it.
      reserve: !isNew && this.#mayOverflow() ? OVERFLOW_RESERVE : 1,
    };
  }

  noteWrite(chosen: Chosen, operation: Operation, now: number): void {
    if (isOptional(chosen) && operation !== "draft") this.#previews += 1;
    if (chosen.priority === "preview") this.#lastPreviewAt = now;
  }

  #answers(): Pair[] {
    return this.#slots.pairs.filter(({ wanted }) => wanted.role === "answer");
  }

  /** Whether the answer has outgrown its first message, or filled half of it. */
  #mayOverflow(): boolean {
    const [first, second] = this.#answers();
    if (!first || second) return second !== undefined;
    const { message } = first.wanted;
    if (plainText(message.body).length <= LONG_MESSAGE_CHARS) return false;
    return !this.#slots.fits({ ...message, body: [...message.body, ...message.body] });
  }
}

function isOptional({ priority }: Chosen): boolean {
  return priority === "preview" || priority === "status";
}

/** The first write makes the notification, and the next may be seconds away, so it should be worth reading. */
function firstLineAt({ slot, wanted }: Pair, now: number): number {
  const { since } = slot.state;
  const chars = plainText(wanted.message.body).length;
  if (chars >= FIRST_LINE.chars) return 0;
  const fullAt = since + ((now - since) * FIRST_LINE.chars) / Math.max(1, chars);
  const lookAt = Math.max(since + LOOK_MS.first, now + LOOK_MS.least, fullAt);
  return Math.min(since + FIRST_LINE.waitMs, now + LOOK_MS.most, lookAt);
}
