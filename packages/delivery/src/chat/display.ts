import type { Agent, Settings } from "@underway/core";
import type { Line, View } from "@underway/core/view";
import type { Address } from "../contract/address.ts";
import type { InboundMessage, InboundPress, InboundStop } from "../contract/inbound.ts";
import type { Operation } from "../contract/limits.ts";
import type { RunRecord, Journal } from "../journal/journal.ts";
import type { RunController } from "../run/run.ts";
import type { Delivery } from "../writer/writer.ts";
import type { GatherOptions } from "./gather.ts";
import type { Notice } from "./notice.ts";

/** A run, and where and how it is to be shown. */
export interface DisplayedRun {
  readonly run: RunController;
  readonly address: Address;
  /** The message that it answers. */
  readonly message?: InboundMessage;
  readonly settings: Settings;
  /** Whether a press would be heard. */
  readonly buttons: boolean;
  readonly journal?: Journal;
  readonly onWrite?: (operation: Operation) => void;
  /** What an earlier process had written of this run. */
  readonly earlier?: RunRecord;
  /** Shown in place of the run's own view. */
  readonly view?: View;
}

/** Takes the presses of an account's buttons. No method waits for the platform. */
export interface Presses {
  handle(inbound: InboundPress | InboundStop): void;
  /** Where the run that a press names is shown, if that run is known. */
  addressOf(press: InboundPress): Address | undefined;
  /** Tells the person that the press is not theirs to make. */
  refuse(press: InboundPress): void;
  /** Answers a press that somebody else has acted on. */
  acknowledge(press: InboundPress, note?: string): void;
}

/** A message that is meant for an open approval, and so is not a request. It never approves. */
export interface TypedDecision {
  readonly runId: string;
  /** Denies the call, with the message as feedback. If it does not, returns what to tell the sender. */
  apply(): string | undefined;
}

/** What `Live` needs of either kind of output: a chat's transport, or a presenter. */
export interface Display {
  /** The settings, without what this output cannot do. */
  adapt(settings: Settings): Settings;
  /** Wraps the agent, so that it is called with the files and the thread that `message` refers to. */
  gathering(
    agent: Agent,
    message: InboundMessage,
    settings: Settings,
    options?: GatherOptions,
  ): Agent;
  /** Never rejects. */
  show(displayed: DisplayedRun): Promise<Delivery>;
  /** Never rejects. */
  say(address: Address, lines: readonly Line[]): Promise<boolean>;
  /** Only in a chat. Never rejects. */
  showNotice?(address: Address, notice: Notice): Promise<string | undefined>;
  hasButtons?(address: Address): boolean;
  /** Only in a chat. */
  readDecision?(message: InboundMessage): TypedDecision | undefined;
  /** Only where buttons are pressed in a chat. */
  readonly presses?: Presses;
  /** Resolves once `pending` has and all is shown. After `graceMs`, what is left is given up. */
  drain(pending: Promise<unknown>, graceMs: number): Promise<void>;
}
