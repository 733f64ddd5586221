import type {
  Agent,
  AgentEvent,
  AgentRequest,
  AgentStream,
  Continuation,
  Failure,
  Json,
  Logger,
  Outcome,
  RunState,
  Settings,
  User,
} from "@underway/core";
import type { Observable, SchedulerLike } from "rxjs";
import type { Verdict } from "../contract/presenter.ts";
import type { Redactor } from "../gate/secrets.ts";
import type { CheckpointStore, Resumable } from "../journal/checkpoint.ts";
import type { Grant } from "./grants.ts";
import type { ReportListeners } from "./reports.ts";

/** An agent, or the events of one that is already running. */
export type Source = Agent | AgentStream;

/** Applies an event to a run. */
export type Dispatch = (event: AgentEvent) => void;

/** What a run is given by the account that shows it. */
export interface RunEnvironment {
  readonly settings: Settings;
  readonly request: AgentRequest;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  readonly redactor: Redactor;
  /** Where an earlier process left the run. It has passed the exit gate already. */
  readonly state?: RunState;
  /** The run goes on from the checkpoint in `resumable`, and not from `state`. */
  readonly rewinds?: boolean;
  onEvent?(event: AgentEvent): void;
}

/** The options of a run that do not depend on where it is shown. */
export interface ControlOptions extends ReportListeners {
  /** The ids of those who decide approvals. By default the asker; an empty list means nobody. */
  readonly approvers?: readonly string[];
  /** The agent's `context.state`, which it changes in place. */
  readonly state?: Record<string, Json>;
  /** What "Always allow" has granted this asker in this conversation. The run adds to it. */
  readonly grants?: Grant[];
  /**
   * The agent's own tools that run unasked while anybody may approve. The run adds to it.
   *
   * @deprecated Use `grants`, which also knows who gave each and covers sub-agents.
   */
  readonly alwaysAllowed?: Set<string>;
  /** How long each tool has tended to take, in milliseconds, for the heartbeat. */
  readonly usualDurations?: Readonly<Record<string, number>>;
  /** The source is a recording, in which nothing really runs, so its own decisions are shown. */
  readonly recorded?: boolean;
  /** Called when the asker or an approver presses Retry. Without it there is no such button. */
  readonly onRetry?: () => void;
  /** Asked at each press of Retry. With `false` nothing is retried, and the button stays. */
  readonly mayRetry?: () => boolean;
  /** The agent's `context.saveState`. It must never reject. */
  readonly saveState?: () => Promise<void>;
}

/** One call of an agent, from its start to its end. Use it to watch, steer or stop the agent. */
export interface Run {
  /** Random. It is in the run's log lines, and a failure shows it as the log reference. */
  readonly id: string;
  /** The state after each event, starting with the current one. Secrets are not masked in it. */
  readonly state$: Observable<RunState>;
  /** Resolves when the agent is done, whatever the chat still lacks. It never rejects. */
  readonly ended: Promise<RunEnd>;
  /** The current state as a reader may see it, without secrets or reasoning tags. */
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

/** How the agent's work ended. */
export interface RunEnd {
  readonly outcome: Outcome;
  /** The answer as Markdown, with secrets and reasoning taken out. */
  readonly text: string;
  /** Why the run failed. The chat shows its message only to approvers, under Details. */
  readonly error?: Failure;
  /** The last state, as `snapshot` gives it. */
  readonly state: RunState;
}

/** How a run outlives its process, and the config that it began with. */
export interface DurableOptions {
  /** Without it the agent has no `context.checkpoint`. */
  readonly checkpoints?: CheckpointStore;
  /** What `checkpoints` holds from an earlier process, or from the run that this one continues. */
  readonly resumable?: Resumable;
  /** A person has asked for the run of `resumable` to go on, as this new one. */
  readonly continued?: Continuation;
  readonly place?: Place;
  /** Takes the place of `approvers`, where a reload may change them during the run. */
  readonly currentApprovers?: () => readonly string[];
}

/** A run's place under a limit on how many may work at once. */
export interface Place {
  /** Resolves once the run has a place, or is over. It does nothing if the run has one. */
  take(): Promise<void>;
  /** The run only waits for a person, so another may have its place. */
  leave(): void;
}
