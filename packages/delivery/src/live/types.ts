import type { Agent, AgentRequest, Logger, Settings } from "@underway/core";
import type { Line } from "@underway/core/view";
import type { SchedulerLike } from "rxjs";
import type { CallListener } from "../budget/attempt.ts";
import type { TypedDecision } from "../chat/display.ts";
import type { GatherOptions } from "../chat/gather.ts";
import type { DetailsStore } from "../chat/kept-details.ts";
import type { Notice } from "../chat/notice.ts";
import type { TranscriptionOptions } from "../chat/transcription.ts";
import type { Address } from "../contract/address.ts";
import type { InboundMessage, InboundPress, InboundStop } from "../contract/inbound.ts";
import type { Secrets } from "../gate/secrets.ts";
import type { Journal, RunRecord } from "../journal/journal.ts";
import type { ControlOptions, DurableOptions, Run, RunEnd, Source } from "../run/types.ts";

/** What all the runs of one `Live` share. */
export interface LiveOptions {
  /** How a run is shown unless it brings settings of its own. */
  readonly settings: Settings;
  /** Values to keep out of chats and logs, by name. */
  readonly secrets?: Secrets;
  /** By default, warnings and errors go to the console. */
  readonly logger?: Logger;
  /** The source of all time. Give a virtual clock in tests. */
  readonly scheduler?: SchedulerLike;
  /** The server that turns voice notes into text, for an agent that does not take audio. */
  readonly transcription?: TranscriptionOptions;
  /** For metrics. Of several `Live`s on one transport, the first hears the writes of all. */
  readonly onCall?: CallListener;
}

/** What one run is about, who controls it, and how it is shown. */
export interface RunOptions extends ControlOptions {
  /** `user` is the asker. Whatever is left out is empty. */
  readonly request?: Partial<AgentRequest>;
  /** The message being answered. An agent is called with what it points at, and with the files. */
  readonly message?: InboundMessage;
  /** By default, those of the `Live`. */
  readonly settings?: Settings;
  /** Keeps what `Live.resume` needs. A channel that draws runs by itself has no use for it. */
  readonly journal?: Journal;
  /** `false` where no press would be heard, because nothing listens to the account. */
  readonly buttons?: boolean;
  /** Called when the platform has taken a write of this run, typing included. It must not throw. */
  readonly onWrite?: () => void;
}

/** What became of a run, and of its answer in the chat. */
export interface RunResult extends Omit<RunEnd, "state"> {
  /** Whether the chat holds the whole answer. */
  readonly delivered: boolean;
  /** The part of the answer that the chat lacks, as plain text. Empty when it is delivered. */
  readonly undelivered: string;
  /** How many sends the platform may or may not have carried out. Each may have left a copy. */
  readonly unconfirmedSends: number;
}

/** A run that is being shown in a chat. */
export interface ShownRun extends Run {
  /** Resolves when the chat matches the ended run, or delivery is given up. It never rejects. */
  readonly result: Promise<RunResult>;
}

/** Shows runs in the chats of one account, under one budget. */
export interface Live {
  /** Starts the run at once. */
  start(address: Address, source: Source, options?: RunOptions): ShownRun;
  /**
   * Finishes showing a run that an earlier process journaled. No agent is called: a run that had
   * not ended is marked as interrupted, and one that had gets whatever the chat still lacks.
   */
  resume(record: RunRecord, options?: RunOptions): ShownRun;
  /** Posts a silent notice in literal text, and resolves to whether it arrived. It never rejects. */
  say(address: Address, text: string | readonly Line[]): Promise<boolean>;
  /** Acts on a press and acknowledges it, without waiting for either. */
  handle(inbound: InboundPress | InboundStop): void;
  /** Interrupts every run, and resolves once the chats say so or `graceMs` has passed. */
  close(graceMs?: number): Promise<void>;
}

export interface HostedLiveOptions extends Omit<LiveOptions, "secrets"> {
  /** A function gives them as they are now, for a host whose config is reloaded. */
  readonly secrets?: Secrets | (() => Secrets);
  /** Without it, a settled prompt's Details last only while its run is known. */
  readonly details?: DetailsStore;
}

export interface HostedRunOptions extends RunOptions, DurableOptions {
  readonly gather?: GatherOptions;
}

export interface HostedRun extends ShownRun {
  /** Ends the run without a trace if it has shown and done nothing yet, and says whether it did. */
  withdraw(): boolean;
  readonly wasWithdrawn: boolean;
  /**
   * Lets go of the agent and leaves the run open, if the next process can go on with it, and says
   * whether it did. `ended` and `result` then resolve as `interrupted`, with a state that has no end.
   */
  suspend(): boolean;
  readonly isSuspended: boolean;
  /** Whether a restart would lose nothing, since it only waits. */
  readonly isResting: boolean;
}

/** What a host needs beyond `Live`, because it stores runs and decides who is let in. */
export interface HostedLive extends Live {
  start(address: Address, source: Source, options?: HostedRunOptions): HostedRun;
  /** With `resumable`, the ending of a run that was cut off names the calls in doubt. */
  resume(record: RunRecord, options?: HostedRunOptions): ShownRun;
  /**
   * Takes a run up again from the checkpoint in `options.resumable`, which `whyNotResumed` must have
   * passed. Its buttons work at once, and its agent is called when it has its place.
   */
  goOn(
    address: Address,
    record: RunRecord | undefined,
    agent: Agent,
    options: HostedRunOptions,
  ): HostedRun;
  /** Resolves when what a handled press has decided has been offered to the store. */
  stored(press: InboundPress): Promise<void>;
  /**
   * Says that an answer may not have arrived, with a Show again button that calls `onRetry`.
   * `earlier` is the record of such a notice that an earlier attempt began to write.
   */
  offerAnswer(address: Address, earlier: RunRecord | undefined, options: RunOptions): ShownRun;
  /** Where the run that a press names is shown, which a platform's press does not always say. */
  addressOf(press: InboundPress): Address;
  /** Answers a press privately that it is not this person's to make, and changes nothing. */
  refuse(press: InboundPress): void;
  /** Answers a press of a notice's button, with a note that only the presser sees. */
  acknowledge(press: InboundPress, note?: string): void;
  /** What a message means for an open approval, if it is meant for one. It changes nothing. */
  readDecision(message: InboundMessage): TypedDecision | undefined;
  hasButtons(address: Address): boolean;
  /** As `say`, but resolves to the id of a message that a later notice can replace. */
  showNotice(address: Address, notice: Notice): Promise<string | undefined>;
  /** The text without secrets, for a caller that shortens it or puts it on a button. */
  mask(text: string): string;
}
