import {
  type Attempt,
  backoffMs,
  isTransient,
  isWorthRepeating,
  isAccountWide,
} from "../budget/attempt.ts";
import type { Refusal } from "../contract/errors.ts";
import type { Operation } from "../contract/limits.ts";
import type { MessageRecord } from "../journal/journal.ts";
import { randomToken } from "../run/tokens.ts";
import type { Wanted } from "./layout.ts";

const NONCE_LENGTH = 16;

/** A wanted message with its payload, and the digest by which two payloads are compared. */
export interface Rendered {
  readonly wanted: Wanted;
  readonly payload: unknown;
  readonly digest: string;
}

/** What is known of a slot's message. */
type Message =
  /** `unsent`: there is none yet. `gone`: it was deleted, and the slot must leave its lane. */
  | { readonly kind: "unsent" | "gone"; readonly id?: undefined }
  /**
   * A send may have made it, and repeating that send with the same nonce will tell. `sent` is what
   * to repeat. It is missing if an earlier process made the send.
   */
  | { readonly kind: "in-doubt"; readonly id?: undefined; readonly sent?: Rendered }
  /** `streaming` must be stopped before it is edited. `uneditable` must be replaced and removed. */
  | { readonly kind: "sent" | "streaming" | "uneditable"; readonly id: string };

interface SlotState {
  readonly message: Message;
  /** What may still be written. After `final`, previews are skipped. `nothing` is given up. */
  readonly accepts: "anything" | "final" | "nothing";
  /** The call that is under way. */
  readonly call?: Operation;
  /** The digest of what the reader sees, if that is certain. */
  readonly shown?: string;
  /** The same for every attempt at one send. */
  readonly nonce: string;
  /** When it was last written, or first wanted. */
  readonly since: number;
  /** How many calls in a row have failed, and when to make the next. */
  readonly failures: number;
  readonly retryAt: number;
  /** How many sends may have left a message whose id we can never learn: all, and the final ones. */
  readonly doubts: number;
  readonly finalDoubts: number;
}

/** All that can happen to a slot. */
type SlotEvent =
  | { readonly type: "began"; readonly call: Operation }
  | CallEnded
  /** A native preview shows all that it can of this content, so no call is needed. */
  | { readonly type: "covered"; readonly digest: string }
  /** Another slot's refusal holds for this one too. */
  | { readonly type: "restricted"; readonly accepts: "final" | "nothing" }
  /** Its message is no longer wanted, and clean-up takes it over. */
  | { readonly type: "retired" };

interface CallEnded {
  readonly type: "ended";
  readonly result: Attempt<string | void>;
  /** What the call was to show. Missing for a call of the clean-up. */
  readonly rendered?: Rendered;
  /** The content was refused, and will be offered again in a plainer or shorter form. */
  readonly hasFallback?: boolean;
}

export function createsMessage(operation: Operation | undefined): boolean {
  return operation === "send" || operation === "upload" || operation === "startStream";
}

/** The place of one message in the chat. Others read `state` and report events to `apply`. */
export class Slot {
  readonly #hasNonces: boolean;
  #state: SlotState;

  /** `hasNonces` says that a repeated send is safe. `record` is what an earlier process stored. */
  constructor(hasNonces: boolean, now: number, record?: MessageRecord) {
    const { id, nonce = randomToken(NONCE_LENGTH), digest, givenUp, streaming } = record ?? {};
    const wasSending = record !== undefined && id === undefined && !givenUp;
    const unsent = { kind: wasSending && hasNonces ? "in-doubt" : "unsent" } as const;
    this.#hasNonces = hasNonces;
    this.#state = {
      message: id === undefined ? unsent : { kind: streaming ? "streaming" : "sent", id },
      accepts: givenUp ? "nothing" : "anything",
      shown: digest,
      nonce,
      since: now,
      failures: 0,
      retryAt: 0,
      doubts: wasSending && !hasNonces ? 1 : 0,
      finalDoubts: 0,
    };
  }

  get state(): SlotState {
    return this.#state;
  }

  /** The platform's id for the message, once a send is confirmed. */
  get id(): string | undefined {
    return this.#state.message.id;
  }

  get givenUp(): boolean {
    return this.#state.accepts === "nothing";
  }

  /** The only place where a slot changes. */
  apply(event: SlotEvent, now: number): void {
    this.#state = { ...this.#state, ...changeFor(this.#state, event, this.#hasNonces, now) };
  }

  /** What another process would need to know, if anything. `final` is the digest that is to stay. */
  record(lane?: string, final?: string): MessageRecord[] {
    const { message, call, shown, nonce } = this.#state;
    const { id, givenUp } = this;
    const mayExist = id !== undefined || message.kind === "in-doubt" || createsMessage(call);
    if (!mayExist && !givenUp) return [];
    const digest = id !== undefined && !call && shown === final ? final : undefined;
    return [{ lane, id, nonce, digest, givenUp, streaming: message.kind === "streaming" }];
  }
}

type Change = Partial<SlotState>;

function changeFor(state: SlotState, event: SlotEvent, hasNonces: boolean, now: number): Change {
  switch (event.type) {
    case "began":
      return { call: event.call };
    case "ended":
      return { call: undefined, ...afterCall(state, event, hasNonces, now) };
    case "covered":
      return { shown: event.digest };
    case "restricted":
      return state.accepts === "nothing" ? {} : { accepts: event.accepts };
    case "retired":
      return { accepts: "anything", since: now, failures: 0, retryAt: 0 };
  }
}

function afterCall(state: SlotState, event: CallEnded, hasNonces: boolean, now: number): Change {
  const { call, message, failures } = state;
  const { result, rendered } = event;
  const backOff = { failures: failures + 1, retryAt: now + backoffMs(failures + 1) };
  // A stream may have lost or doubled text, so what it shows is never taken as confirmed.
  if (call === "stopStream" && message.id !== undefined) {
    if (!result.ok && isWorthRepeating(result.refusal)) return { shown: undefined, ...backOff };
    return { shown: undefined, message: { kind: "sent", id: message.id } };
  }
  if (result.ok) return confirmed(state, result.value ?? undefined, rendered, now);

  const { refusal } = result;
  const retry = isTransient(refusal) ? backOff : undefined;
  if (refusal.kind === "rate-limited" || isAccountWide(refusal)) return {};
  if (!rendered) return retry ?? { failures: 0 };
  // A refused native preview is replaced by sends and edits, so the refusal is not held against them.
  if (call === "draft") return { shown: undefined, ...retry };
  if (call === "appendStream" || (call === "startStream" && refusal.kind !== "unknown")) return {};

  switch (refusal.kind) {
    case "unchanged":
      return message.id === undefined ? backOff : confirmed(state, undefined, rendered, now);
    case "not-done":
      return backOff;
    case "unknown":
      return { ...backOff, shown: undefined, ...doubted(state, rendered, hasNonces) };
    case "bad-format":
    case "too-long":
      return {
        // The platform refuses this content, so the send in doubt cannot have made a message.
        ...(message.kind === "in-doubt" && message.sent && { message: { kind: "unsent" } }),
        ...(!event.hasFallback && skipped(rendered.wanted)),
      };
    case "gone":
    case "forbidden":
      return unreachable(message, rendered.wanted, refusal);
  }
}

function confirmed(
  { message, call, nonce }: SlotState,
  newId: string | undefined,
  rendered: Rendered | undefined,
  now: number,
): Change {
  const id = message.id ?? newId;
  const kind = call === "startStream" || call === "appendStream" ? "streaming" : "sent";
  return {
    message: id === undefined ? message : { kind, id },
    // The platform may have answered with the message of an earlier process, and its old content.
    shown: message.kind === "in-doubt" && !message.sent ? undefined : rendered?.digest,
    nonce: newId === undefined ? nonce : randomToken(NONCE_LENGTH),
    since: now,
    failures: 0,
  };
}

/** A second status is worse than none, while a rare second answer is better than none. */
function doubted(state: SlotState, sent: Rendered, hasNonces: boolean): Change {
  if (state.message.kind !== "unsent") return {};
  if (hasNonces) return { message: { kind: "in-doubt", sent } };
  const { role, provisional } = sent.wanted;
  const doubts = state.doubts + 1;
  if (role === "status") return { doubts, accepts: "nothing" };
  const finalDoubts = state.finalDoubts + (provisional ? 0 : 1);
  const isRepeat = (provisional ? doubts : finalDoubts) > 1;
  return { doubts, finalDoubts, ...(isRepeat && skipped(sent.wanted)) };
}

/** Gives up this content. If it is a preview, the final content still gets its own attempt. */
function skipped({ provisional }: Wanted): Change {
  return { accepts: provisional ? "final" : "nothing" };
}

/** An answer or an open prompt is always replaced. A status is replaced only if it was deleted. */
function unreachable({ id }: Message, wanted: Wanted, { kind }: Refusal): Change {
  if (id === undefined) return skipped(wanted);
  const isNeeded = wanted.role === "answer" || wanted.prompt !== undefined;
  if (kind === "gone" && (isNeeded || wanted.role === "status")) return { message: { kind } };
  return isNeeded ? { message: { kind: "uneditable", id } } : { accepts: "nothing" };
}
