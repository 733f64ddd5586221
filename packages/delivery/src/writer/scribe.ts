import type { Attempt } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import type { Transport } from "../contract/transport.ts";
import type { ChatRecord } from "../journal/journal.ts";
import type { Chosen } from "./choose.ts";
import type { Ledger, Pair } from "./ledger.ts";
import { finalCalls, pauseAfter } from "./pace.ts";
import { type NativePreview, ordinaryRoute } from "./route.ts";
import { createsMessage, Slot } from "./slot.ts";
import type { Sweeper } from "./sweeper.ts";
import type { RunWrite } from "./turns.ts";

interface ScribeOptions {
  readonly transport: Transport;
  readonly address: Address;
  readonly ledger: Ledger;
  readonly sweeper: Sweeper;
  readonly native: NativePreview | undefined;
  now(): number;
  /** When the last frame was first seen, if it has been. */
  endedAt(): number | undefined;
  /** The platform has taken a write of a message. */
  onWritten(isNewMessage: boolean, isAnswer: boolean): void;
  /** An open prompt cannot be shown whole. */
  onUnshowable(prompt: number): void;
}

/** Makes the write for a message that differs from the chat, and enters its result in the ledger. */
export class Scribe {
  readonly #options: ScribeOptions;
  #previews = 0;
  #doubts = 0;
  #alertedAt: number | undefined;

  constructor(options: ScribeOptions) {
    this.#options = options;
  }

  /** How many sends have had an unknown outcome. */
  get doubts(): number {
    return this.#doubts;
  }

  /** The time of the last alert since the answer began. */
  get alertedAt(): number | undefined {
    return this.#alertedAt;
  }

  /** Takes over the messages of an earlier process. */
  restore({ messages, alertedAt, unconfirmedSends }: ChatRecord): void {
    const { ledger, sweeper } = this.#options;
    const now = this.#options.now();
    this.#alertedAt = alertedAt;
    this.#doubts = unconfirmedSends;
    for (const message of messages) {
      const slot = Slot.from(message, this.#isIdempotent(), now);
      this.#doubts += slot.doubts;
      if (message.lane === undefined) sweeper.add(slot, now);
      else ledger.restore(message.lane, slot);
    }
  }

  /** Gives nothing while a call for that message is under way. */
  write({ pair, priority }: Chosen): RunWrite | undefined {
    const { slot } = pair;
    if (slot.busy) return undefined;
    const { transport, ledger, native } = this.#options;
    const endedAt = this.#options.endedAt();
    // A send in doubt is repeated as it was, since the platform may answer with the first one.
    const sent = { ...(slot.unsettled ?? pair), slot };
    const route = native?.route(pair, this.#options.now()) ?? ordinaryRoute(transport, sent);
    const { operation } = route;
    const optional = endedAt === undefined && (priority === "preview" || priority === "status");
    return {
      operation,
      priority,
      reserve: optional ? finalCalls(ledger.pairs) : 0,
      since: priority === "answer" ? (endedAt ?? slot.since) : slot.since,
      notBefore: Math.max(
        slot.retryAt,
        optional && !createsMessage(operation) ? slot.since + pauseAfter(this.#previews) : 0,
      ),
      begin: () => {
        slot.begin(operation);
        if (optional && operation !== "draft") this.#previews += 1;
      },
      call: (call) => route.call(call),
      settle: (result) => {
        slot.end();
        if (result.ok) this.#noteWrite(sent, operation);
        if (result.ok && operation === "edit") slot.streaming = false;
        if (!route.settle?.(result, this.#options.now())) this.#settle(sent, result);
      },
    };
  }

  /** The write for a native preview that needs a call although nothing has changed. */
  upkeep(): RunWrite | undefined {
    const { ledger, native } = this.#options;
    for (const pair of ledger.pairs) {
      const dueAt = native?.dueAt(pair);
      if (dueAt === undefined) continue;
      const write = this.write({ pair, priority: "status" });
      if (!write) continue;
      // Once the run has ended, an open stream is all that stands between it and its final form.
      if (!pair.wanted.provisional) return write;
      return { ...write, notBefore: Math.max(write.notBefore, dueAt) };
    }
    return undefined;
  }

  #noteWrite({ wanted }: Pair, operation: Operation): void {
    const isAnswer = wanted.role === "answer";
    const isNew = createsMessage(operation);
    const alerts = isNew && wanted.alert && (isAnswer || this.#alertedAt !== undefined);
    if (alerts && this.#options.endedAt() === undefined) this.#alertedAt = this.#options.now();
    this.#options.onWritten(isNew, isAnswer);
  }

  #settle(pair: Pair, result: Attempt<string | void>): void {
    const { slot, wanted } = pair;
    const { ledger, sweeper } = this.#options;
    const now = this.#options.now();
    if (result.ok) return slot.confirm(result.value ?? undefined, pair.print, now);

    const { doubts } = slot;
    const consequence = slot.fail(pair, result, this.#isIdempotent(), now);
    this.#doubts += slot.doubts - doubts;
    if (consequence === "vacated" || consequence === "frozen") {
      ledger.vacate(wanted.lane, slot, consequence === "frozen");
    }
    if (consequence === "frozen") sweeper.add(slot, now);
    if (consequence === "closed" && this.#options.endedAt() !== undefined) {
      for (const it of ledger.pairs) it.slot.givenUp ||= it.slot.id === undefined;
    }
    if (slot.givenUp && wanted.prompt !== undefined) this.#options.onUnshowable(wanted.prompt);
  }

  #isIdempotent(): boolean {
    const { transport, address } = this.#options;
    return transport.capabilities(address).idempotentSend === true;
  }
}
