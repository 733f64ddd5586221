import type { Attempt } from "../budget/attempt.ts";
import type { Transport } from "../contract/transport.ts";
import type { ChatRecord } from "../journal/journal.ts";
import { plainCall } from "./calls.ts";
import type { Chosen } from "./choose.ts";
import type { PlannedWrite } from "./in-flight.ts";
import type { NativePreview } from "./native/preview.ts";
import { PreviewPace } from "./preview-pace.ts";
import { createsMessage } from "./slot.ts";
import type { Pair, Slots } from "./slots.ts";

interface MessageWritesOptions {
  readonly transport: Transport;
  readonly slots: Slots;
  readonly native: NativePreview | undefined;
  readonly earlier: ChatRecord | undefined;
  now(): number;
  /** When the last frame was first seen, if it has been. */
  endedAt(): number | undefined;
  /** The platform has taken a write of this message. */
  onWritten(pair: Pair, isNewMessage: boolean): void;
  /** An open prompt cannot be shown whole. */
  onUnshowable?(prompt: number): void;
}

/** Plans the write for a message that differs from the chat, and reports the result to its slot. */
export class MessageWrites {
  readonly #options: MessageWritesOptions;
  readonly #pace: PreviewPace;
  #doubts: number;

  constructor(options: MessageWritesOptions) {
    this.#options = options;
    this.#pace = new PreviewPace(options.slots);
    this.#doubts = options.earlier?.unconfirmedSends ?? 0;
    for (const record of options.earlier?.messages ?? [])
      this.#doubts += options.slots.restore(record, options.now()).state.doubts;
  }

  /** How many sends have had an unknown outcome. */
  get doubts(): number {
    return this.#doubts;
  }

  plan(chosen: Chosen): PlannedWrite {
    const { pair, priority } = chosen;
    const { transport, native } = this.#options;
    const { slot } = pair;
    const { message, since, retryAt } = slot.state;
    const endedAt = this.#options.endedAt();
    // A send in doubt is repeated as it was, since the platform may answer with the first one.
    const sent = message.kind === "in-doubt" ? { ...pair, ...message.sent, slot } : pair;
    const nativeCall = native?.callFor(pair);
    const { operation, call } = nativeCall ?? plainCall(transport, sent);
    const terms =
      endedAt === undefined
        ? this.#pace.terms(chosen, operation, this.#options.now())
        : { since: priority === "answer" ? endedAt : since, notBefore: 0, reserve: 0 };
    return {
      slot,
      operation,
      priority,
      reserve: terms.reserve,
      since: terms.since,
      notBefore: Math.max(retryAt, terms.notBefore),
      call,
      settle: (result) => {
        this.#pace.noteWrite(chosen, operation, this.#options.now());
        if (result.ok) this.#options.onWritten(sent, createsMessage(operation));
        this.#settle(sent, result, !nativeCall && fallBack(sent, result));
        nativeCall?.settle?.(result);
      },
    };
  }

  /** The write for a native preview that must be renewed or stopped, though nothing has changed. */
  planUpkeep(): PlannedWrite | undefined {
    for (const pair of this.#options.slots.pairs) {
      const dueAt = this.#options.native?.dueAt(pair);
      if (dueAt === undefined || pair.slot.state.call) continue;
      const write = this.plan({ pair, priority: "status" });
      // A stream whose content is final is stopped at once.
      if (!pair.wanted.provisional) return write;
      return { ...write, notBefore: Math.max(write.notBefore, dueAt) };
    }
    return undefined;
  }

  #settle(pair: Pair, result: Attempt<string | void>, hasFallback: boolean): void {
    const { slot, wanted } = pair;
    const { slots } = this.#options;
    const now = this.#options.now();
    const { doubts } = slot.state;
    slot.apply({ type: "ended", result, rendered: pair, hasFallback }, now);
    if (result.ok) return;
    this.#doubts += slot.state.doubts - doubts;
    const { kind, id } = slot.state.message;
    if (kind === "gone" || kind === "uneditable") return slots.vacate(pair, now);
    if (!slot.givenUp) return;

    // A chat that refuses to take the finished answer would refuse every other new message too.
    const isBarred = id === undefined && ["gone", "forbidden"].includes(result.refusal.kind);
    if (
      isBarred &&
      wanted.role === "answer" &&
      !wanted.file &&
      this.#options.endedAt() !== undefined
    )
      for (const { slot: other } of slots.pairs)
        if (other.id === undefined) other.apply({ type: "restricted", accepts: "nothing" }, now);
    if (wanted.prompt !== undefined) this.#options.onUnshowable?.(wanted.prompt);
  }
}

/** Makes a message shorter or plainer if it was refused for that, and says whether it could. */
function fallBack({ wanted }: Pair, result: Attempt<unknown>): boolean {
  if (result.ok || wanted.file) return false;
  if (result.refusal.kind === "too-long") return wanted.shrink() || wanted.dropFormatting();
  return result.refusal.kind === "bad-format" && wanted.dropFormatting();
}
