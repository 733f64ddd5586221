import type { AgentRequest } from "@underway/core";
import type { Task } from "@underway/core/view";
import type { Block } from "@underway/markdown";
import type { Address } from "./address.ts";
import type { Refusal } from "./errors.ts";
import type { InboundFile, InboundPress, MessageContent } from "./inbound.ts";
import type { Capabilities, LimitReport, Operation, RateLimit } from "./limits.ts";
import type { Button, OutboundFile, OutboundMessage } from "./message.ts";

/** What comes with every call to the platform. */
export interface Call {
  readonly address: Address;
  /** Aborted when the call has taken too long. */
  readonly signal: AbortSignal;
  /** Passes on what the response said about an allowance. */
  report(limit: LimitReport): void;
}

export interface SendCall extends Call {
  /** Whether the message should alert its readers, where the platform gives a choice. */
  readonly alert: boolean;
  /** At most 25 characters, and the same on every attempt to send this message. */
  readonly nonce: string;
}

/** What a run is doing, for a platform that has an indicator of its own. */
export type Activity = "working" | "waiting" | "idle";

/** An earlier message of a thread. */
export interface ThreadMessage extends MessageContent {
  readonly id: string;
  /** The messages that it forwards or shares. */
  readonly forwarded?: readonly MessageContent[];
  /** This bot wrote it. */
  readonly isOwn?: boolean;
}

/** Which of a thread's messages are wanted. Neither `after` nor `before` is among them. */
export interface HistoryRange {
  /** A message's id. Without it the range begins with the message that the thread hangs from. */
  readonly after?: string;
  /** The id of the message being answered. */
  readonly before: string;
  /** The `next` of the page before. */
  readonly cursor?: string;
}

/** What one call gives of a thread. */
export interface HistoryPage {
  /** Oldest first, without service messages. */
  readonly messages: readonly ThreadMessage[];
  /** Missing on the last page of the range. */
  readonly next?: { readonly cursor: string; readonly holds: "older" | "newer" };
}

/** What a reaction on the question says: its run has begun, has completed, or has not. */
export type Reaction = "seen" | "done" | "failed";

/** Marks on a person's message, for `progress.reactions`. Each call is safe to repeat. */
export interface Reactions {
  /** The allowances that one call of `add` or `remove` spends. */
  limits(address: Address): readonly RateLimit[];
  add(messageId: string, reaction: Reaction, call: Call): Promise<void>;
  /** Leave it out where a new reaction replaces the bot's last. */
  remove?(messageId: string, reaction: Reaction, call: Call): Promise<void>;
}

/** What a stream gains in one call. `text` and `tasks` may each be empty. */
export interface StreamDelta {
  readonly text: string;
  /** The tool calls that are new, or have changed. */
  readonly tasks: readonly Task[];
  /** All the text so far, for a platform that takes it whole each time. Delivery always gives it. */
  readonly wholeText?: string;
  /** All the buttons that the message should have now, such as Stop. Delivery always gives them. */
  readonly buttons?: readonly Button[];
}

/**
 * A message that can only be added to. It is just a way to preview: once stopped, it is edited into
 * its final form like any other, and delivery goes on by edits whenever a stream fails or expires.
 */
export interface Stream {
  /**
   * Pure. The markup for as much of a growing body as is certain not to change, so that a longer
   * body gives a longer text with the same start. When it does not, the stream is stopped.
   * `settled` says that the last block is finished too.
   */
  text(body: readonly Block[], settled: boolean): string;
  /** Resolves to the new message's id. */
  start(delta: StreamDelta, call: SendCall): Promise<string>;
  append(messageId: string, delta: StreamDelta, call: Call): Promise<void>;
  /** `activity` is what the run goes on to do, for a platform that would otherwise assume `idle`. */
  stop(messageId: string, delta: StreamDelta, activity: Activity, call: Call): Promise<void>;
}

/**
 * A chat platform, as delivery needs it. Each asynchronous method makes one attempt and throws the
 * SDK's own error: pacing, retries, splitting and stream modes are all delivery's job. Leave out
 * what the platform lacks, and delivery makes up for it.
 */
export interface Transport<Payload = unknown> {
  /** Pure. The payload must be JSON, because delivery compares payloads to see what changed. */
  render(message: OutboundMessage, address: Address): Payload;
  /** Pure. Whether the platform would take this payload whole, formatting included. */
  fits(payload: Payload): boolean;
  capabilities(address: Address): Capabilities;
  /** The allowances that one such call spends. */
  limits(address: Address, operation: Operation): readonly RateLimit[];
  classify(error: unknown): Refusal;

  /** Resolves to the new message's id. */
  send(payload: Payload, call: SendCall): Promise<string>;
  /** Replaces the whole message, buttons included. Without it every run is shown as `off`. */
  edit?(messageId: string, payload: Payload, call: Call): Promise<void>;
  /** Without it, a status is edited into the answer. */
  remove?(messageId: string, call: Call): Promise<void>;
  /** Takes the buttons off a message whose content is no longer known. */
  removeButtons?(messageId: string, call: Call): Promise<void>;
  /** Resolves to the id of the message that holds the file. */
  upload?(file: OutboundFile, call: SendCall): Promise<string>;
  /** Opens a file that was heard of. Delivery reads it, and stops at the size limit. */
  download?(file: InboundFile, call: Call): Promise<AsyncIterable<Uint8Array>>;
  /** The first message of the thread in `call.address`, where a reply does not bring it along. */
  readThread?(call: Call): Promise<AgentRequest["replyTo"]>;
  /**
   * One page of the thread in `call.address`. It is counted as `readThread`, and takes that method's
   * place. It throws if the bot may not read the thread.
   */
  readHistory?(range: HistoryRange, call: Call): Promise<HistoryPage>;
  /**
   * Fills in people's names, for a platform whose messages give only ids. The agent waits for it,
   * so once `signal` is aborted it must resolve with the names that it has.
   */
  addNames?(request: AgentRequest, signal: AbortSignal): Promise<AgentRequest>;
  readonly reactions?: Reactions;
  typing?(call: Call): Promise<void>;
  setStatus?(activity: Activity, call: Call): Promise<void>;
  /** Opens the thread that `call.address` names. One that exists already counts as success. */
  openThread?(title: string, call: Call): Promise<void>;
  setTitle?(title: string, call: Call): Promise<void>;
  /** Shows a preview that is not a message, with the platform's own Stop. One run keeps one id. */
  draft?(draftId: number, payload: Payload, call: Call): Promise<void>;
  readonly stream?: Stream;
  /** Answers a press, with a note that only the person who pressed can see. */
  acknowledge?(press: InboundPress, note: string | undefined, call: Call): Promise<void>;
}
