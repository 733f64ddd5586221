import { backoffMs, type Failed } from "../budget/attempt.ts";
import type { Operation } from "../contract/limits.ts";
import type { MessageRecord } from "../journal/journal.ts";
import { randomToken } from "../run/tokens.ts";
import type { Wanted } from "./layout.ts";

const NONCE_LENGTH = 16;

/** A message with its payload, and the digest by which two payloads are compared. */
export interface Rendered {
  readonly wanted: Wanted;
  readonly payload: unknown;
  readonly print: string;
}

/** What the writer must do after a slot has taken in a failure. */
export type Consequence =
  /** Nothing: the slot will be tried again, or has been given up. */
  | "none"
  /** Its message no longer exists. The rest of its lane moves up. */
  | "vacated"
  /** Its message exists, but cannot be changed. It must be replaced and then removed. */
  | "frozen"
  /** The chat takes no messages at all. */
  | "closed";

export function createsMessage(operation: Operation): boolean {
  return operation === "send" || operation === "upload" || operation === "startStream";
}

/** The place of one message in the chat, and all that is known of what stands there. */
export class Slot {
  /** The same for every attempt at one send. */
  nonce = randomToken(NONCE_LENGTH);
  /** The platform's id for the message, once a send is confirmed. */
  id: string | undefined;
  /** The print of the payload that the platform last confirmed, unless that is now in doubt. */
  shown: string | undefined;
  /** The call that is under way. */
  #operation: Operation | undefined;
  /** Its message is an open stream, which must be stopped before it can be edited. */
  streaming = false;
  /** An earlier process was sending it. Sending again with its nonce may give that older message. */
  inherited = false;
  /** When it was last written, or first wanted. */
  since: number;
  retryAt = 0;
  failures = 0;
  /** No more previews are tried. Only what is final is written. */
  finalOnly = false;
  givenUp = false;
  /** Sends that may each have left a message that we cannot reach. */
  doubts = 0;
  /** A send with an unknown outcome, which repeating with the same nonce will settle. */
  unsettled: Rendered | undefined;
  #finalDoubts = 0;

  constructor(now: number) {
    this.since = now;
  }

  /** Takes over a message from an earlier process. */
  static from(record: MessageRecord, idempotent: boolean, now: number): Slot {
    const { id, nonce, digest, givenUp = false, streaming = false } = record;
    const inDoubt = id === undefined && !givenUp;
    return Object.assign(new Slot(now), {
      id,
      nonce,
      givenUp,
      streaming,
      shown: digest,
      inherited: inDoubt && idempotent,
      doubts: inDoubt && !idempotent ? 1 : 0,
    });
  }

  get busy(): boolean {
    return this.#operation !== undefined;
  }

  get editing(): boolean {
    return this.#operation === "edit";
  }

  /** Whether a message may stand in the chat whose id only a repeated send can tell. */
  get inDoubt(): boolean {
    return this.id === undefined && (this.inherited || this.unsettled !== undefined);
  }

  begin(operation: Operation): void {
    this.#operation = operation;
  }

  end(): void {
    this.#operation = undefined;
  }

  /** What another process would need to know, if anything. `final` is the print that is to stay. */
  record(lane?: string, final?: string): MessageRecord[] {
    const { id, nonce, givenUp, streaming } = this;
    const sending = this.#operation !== undefined && createsMessage(this.#operation);
    if (id === undefined && !sending && !this.inDoubt && !givenUp) return [];
    const digest = id !== undefined && !this.busy && this.shown === final ? final : undefined;
    return [{ lane, id, nonce, digest, givenUp, streaming }];
  }

  confirm(id: string | undefined, print: string, now: number): void {
    this.id ??= id;
    if (id !== undefined) this.nonce = randomToken(NONCE_LENGTH);
    this.shown = this.inherited ? undefined : print;
    this.inherited = false;
    this.unsettled = undefined;
    this.since = now;
    this.failures = 0;
  }

  fail(rendered: Rendered, { refusal }: Failed, idempotent: boolean, now: number): Consequence {
    const { wanted } = rendered;
    const sending = this.id === undefined;
    switch (refusal.kind) {
      case "rate-limited":
        return "none";
      case "unchanged":
        if (sending) this.backOff(now);
        else this.confirm(this.id, rendered.print, now);
        return "none";
      case "not-done":
        this.backOff(now);
        return "none";
      case "unknown":
        this.backOff(now);
        this.shown = undefined;
        if (sending && idempotent) this.unsettled ??= rendered;
        else if (sending) this.#doubt(wanted);
        return "none";
      case "bad-format":
        this.unsettled = undefined;
        if (wanted.file || !wanted.dropFormatting()) this.#refuse(wanted);
        return "none";
      case "too-long":
        this.unsettled = undefined;
        if (wanted.file || !(wanted.shrink() || wanted.dropFormatting())) this.#refuse(wanted);
        return "none";
      case "gone":
      case "forbidden":
        if (sending) {
          this.#refuse(wanted);
          return this.givenUp && wanted.role === "answer" && !wanted.file ? "closed" : "none";
        }
        if (wanted.role === "answer" || wanted.prompt !== undefined) {
          return refusal.kind === "gone" ? "vacated" : "frozen";
        }
        if (wanted.role === "status" && refusal.kind === "gone") return "vacated";
        this.givenUp = true;
        return "none";
    }
  }

  backOff(now: number): void {
    this.failures += 1;
    this.retryAt = now + backoffMs(this.failures);
  }

  /** A preview may be skipped, but what is final still gets its own attempt. */
  #refuse(wanted: Wanted): void {
    if (wanted.provisional) this.finalOnly = true;
    else this.givenUp = true;
  }

  /** A second status is worse than none, while a rare second answer is better than none. */
  #doubt(wanted: Wanted): void {
    this.doubts += 1;
    if (wanted.role === "status") this.givenUp = true;
    else if (wanted.provisional) this.finalOnly ||= this.doubts > 1;
    else this.givenUp = ++this.#finalDoubts > 1;
  }
}
