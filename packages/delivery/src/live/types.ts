import type {
  Agent,
  AgentRequest,
  AgentStream,
  Failure,
  Json,
  Line,
  Logger,
  Outcome,
  RunState,
  Settings,
  User,
} from "@underway/core";
import type { Observable, SchedulerLike } from "rxjs";
import type { CallListener } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { InboundMessage, InboundPress, InboundStop } from "../contract/inbound.ts";
import type { Secrets } from "../gate/secrets.ts";
import type { Journal, RunRecord } from "../journal/journal.ts";
import type { ReportListeners } from "../run/reports.ts";

/** An agent, or the events of one that is already running. */
export type Source = Agent | AgentStream;

export interface LiveOptions {
  /** How a run is shown unless it brings settings of its own. */
  readonly settings: Settings;
  readonly secrets?: Secrets;
  readonly logger?: Logger;
  /** The source of all time. */
  readonly scheduler?: SchedulerLike;
  /** For metrics. Of several `Live`s on one transport, the first hears the writes of all. */
  readonly onCall?: CallListener;
}

export interface RunOptions extends ReportListeners {
  /** `user` is the asker. Whatever is left out is empty. */
  readonly request?: Partial<AgentRequest>;
  /** The message being answered. An agent is called with its files, once they are fetched. */
  readonly message?: InboundMessage;
  readonly settings?: Settings;
  /** The ids of those who decide approvals. By default the asker; an empty list means nobody. */
  readonly approvers?: readonly string[];
  /** The agent's `context.state`, which it changes in place. */
  readonly state?: Record<string, Json>;
  /** The tools that this asker has always allowed in this conversation. The run adds to it. */
  readonly alwaysAllowed?: Set<string>;
  /** Keeps what `Live.resume` needs. A channel that draws runs by itself has no use for it. */
  readonly journal?: Journal;
  /** How long each tool has tended to take, in milliseconds, for the heartbeat. */
  readonly usualDurations?: Readonly<Record<string, number>>;
  /** The source is a recording, in which nothing really runs, so its own decisions are shown. */
  readonly recorded?: boolean;
  /** `false` where no press would be heard, because nothing listens to the account. */
  readonly buttons?: boolean;
  /** Called when the asker or an approver presses Retry. Without it there is no such button. */
  readonly onRetry?: () => void;
  /** Called when the platform has taken a write of this run, typing included. It must not throw. */
  readonly onWrite?: () => void;
}

/** What became of a run, and of its answer in the chat. */
export interface RunResult {
  readonly outcome: Outcome;
  /** The answer as Markdown, with secrets and reasoning taken out. */
  readonly text: string;
  readonly error?: Failure;
  /** Whether the chat holds the whole answer. */
  readonly delivered: boolean;
  /** The part of the answer that the chat lacks, as plain text. Empty when it is delivered. */
  readonly undelivered: string;
  /** How many sends the platform may or may not have carried out. Each may have left a copy. */
  readonly unconfirmedSends: number;
}

/** The controller of one run. */
export interface Run {
  readonly id: string;
  /** The state after each event, starting with the current one. It has not passed the exit gate. */
  readonly state$: Observable<RunState>;
  /** Resolves when the agent is done, whatever the chat still lacks. It never rejects. */
  readonly ended: Promise<RunEnd>;
  /** The current state, past the exit gate. */
  snapshot(): RunState;
  /** Whether this person is the asker or an approver. */
  mayControl(user: User): boolean;
  /** Aborts the agent and ends the run. The caller checks who is asking. */
  stop(outcome?: "stopped" | "interrupted"): void;
  /** Offers a typed message as the answer to an open question, and says whether it was taken. */
  answer(text: string, user: User): boolean;
  /** Offers a typed message to the working agent, and says whether it was taken. */
  steer(text: string, user: User): boolean;
  /** Settles the approval whose prompt shows `code`, on a channel without buttons. */
  decide(code: string, decision: "allow" | "deny", user: User): Verdict;
}

export interface RunEnd extends Pick<RunResult, "outcome" | "text" | "error"> {
  /** The last state, past the exit gate. */
  readonly state: RunState;
}

export type Verdict = "accepted" | "not-yours" | "not-open";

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
