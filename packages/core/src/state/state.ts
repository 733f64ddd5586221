import type { EarlierCall } from "../agent.ts";
import type {
  ApprovalAction,
  Decision,
  EventOf,
  FileChange,
  Outcome,
  PlanStep,
  GrantScope,
  PolicyCheck,
  PolicyDecision,
  Risk,
  Stage,
} from "../events.ts";
import type { Failure, Hint } from "../failure.ts";

/** One stretch of the answer, such as the text between two tool calls. */
export interface Passage {
  readonly kind: "text";
  /** The `segment` that its events named. */
  readonly segment?: string;
  /** Markdown. */
  readonly text: string;
}

/** One stretch of the model's reasoning. */
export interface Reasoning {
  readonly kind: "reasoning";
  /** About its first 20,000 characters. */
  readonly text: string;
}

/**
 * Where a tool call stands. It is `pending` before it runs, and `confirming` while it waits for
 * approval. The last four are final, and `blocked` means that a policy refused it.
 */
export type ToolStatus =
  | "pending"
  | "confirming"
  | "executing"
  | "success"
  | "failed"
  | "cancelled"
  | "blocked";

/** A change to a file. A long `diff` is cut, but its lines are counted first. */
export interface ChangedFile extends Readonly<FileChange> {
  /** How many lines the diff adds. */
  readonly added: number;
  /** How many lines the diff removes. */
  readonly removed: number;
}

/** All that is known of one tool call. Each change makes a new record. */
export interface ToolExecutionInfo {
  readonly kind: "tool";
  /** Unique within the run. */
  readonly callId: string;
  /** The tool's name, or the `callId` if no event gave one. */
  readonly toolName: string;
  /** Where the call stands. */
  readonly status: ToolStatus;
  /** The sub-agent that made the call, if it was not the main agent. */
  readonly agentId?: string;
  /** The latest arguments. */
  readonly args?: unknown;
  /** What the call does, in the agent's words. */
  readonly title?: string;
  /** The stage that the agent gave. `labelTool` finds the one to show. */
  readonly stage?: Stage;
  /** What a policy decided about the call. */
  readonly policy?: PolicyDecision;
  /** How its latest approval was settled. It is `allow_always` too if an earlier one covered it. */
  readonly decision?: Decision;
  /** Who decided that. */
  readonly decidedBy?: string;
  /** The call's latest line on its progress. */
  readonly message?: string;
  /** How much of `total` is done. */
  readonly progress?: number;
  /** How much there is to do. */
  readonly total?: number;
  /** The last 16,000 characters of its output so far. */
  readonly output?: string;
  /** What the tool returned. */
  readonly result?: unknown;
  /** Why it failed. */
  readonly error?: string;
  /** The files that it changed. */
  readonly changes?: readonly ChangedFile[];
  /** The shell line that it ran. */
  readonly command?: string;
  /** When it began to execute or, until then, when it was created. */
  readonly startedAt: number;
  /** When it ended. It is missing while the call is active. */
  readonly endedAt?: number;
  /** Whether a reader has dismissed the finished call. */
  readonly dismissed?: boolean;
}

/** A request to approve a tool call. What it asks about never changes once it is made. */
export interface Approval {
  readonly kind: "approval";
  /** The call that it is about. */
  readonly callId: string;
  /** The name of the tool that would run. */
  readonly toolName: string;
  /** The arguments as the approver saw them. */
  readonly args?: unknown;
  /** The call as a command line or an edit, if the agent said that it is one. */
  readonly action?: ApprovalAction;
  /** How much harm the call could do. */
  readonly risk: Risk;
  /** Why the call needs approval. */
  readonly reason?: string;
  /** What a policy checked. */
  readonly checks?: readonly PolicyCheck[];
  /** What Always allow would cover. */
  readonly scope?: GrantScope;
  /** Whether it has no Always allow, whatever its risk. */
  readonly once?: boolean;
  /** Whether Approve has been pressed on a risky call, which now waits for the second press. */
  readonly armed?: boolean;
  /** Whether that first press was Always allow instead. */
  readonly always?: boolean;
  /** Missing while it is open. It is `withdrawn` if its call or the run ended first. */
  readonly decision?: Decision | "withdrawn";
  /** Who decided. */
  readonly by?: string;
  /** What they wrote for the agent, with a denial. */
  readonly feedback?: string;
}

/** A question that the agent asked the user. */
export interface Question {
  readonly kind: "question";
  /** The agent's id for it. */
  readonly questionId: string;
  /** The question, as the user reads it. */
  readonly text: string;
  /** The answers on offer, if any. */
  readonly options: readonly string[];
  /** Missing while it is open, and empty if it closed unanswered. */
  readonly answer?: string;
}

/** A file that the agent sent. */
export interface SharedFile extends Pick<EventOf<"file">, "name" | "mediaType" | "data" | "url"> {
  readonly kind: "file";
}

/** One thing that happened in a run. Switch on `kind` to tell them apart. */
export type Entry = Passage | Reasoning | ToolExecutionInfo | Approval | Question | SharedFile;

/** An agent that works for the main agent, or for another sub-agent. */
export interface SubAgent {
  /** Unique within the run. */
  readonly agentId: string;
  /** The name that the reader sees. */
  readonly name: string;
  /** The sub-agent that started it, if it was not the main agent. */
  readonly parentId?: string;
  /** The tool call that started it. */
  readonly callId?: string;
  /** `executing` until it ends. */
  readonly status: Exclude<ToolStatus, "pending" | "confirming">;
  /** The latest title from its `agent_update` events. */
  readonly title?: string;
  /** The latest message from its `agent_update` events. */
  readonly report?: string;
}

/** The sum of a run's `usage` events. */
export interface Usage {
  /** Tokens sent to models. */
  readonly inputTokens: number;
  /** Tokens that models wrote. */
  readonly outputTokens: number;
  /** The cost in US dollars. */
  readonly costUsd: number;
}

/** How and when a run ended. */
export interface Ending {
  /** How it ended. */
  readonly outcome: Outcome;
  /** When it ended. */
  readonly at: number;
  /** Why it did not complete. */
  readonly error?: Failure;
  /** Whether no answer was intended. */
  readonly silent?: boolean;
  /** What the reader is told to do next. */
  readonly hint?: Hint;
  /** The calls that may have run, though the agent's last checkpoint does not know of them. */
  readonly inDoubt?: readonly EarlierCall[];
  /** Whether the agent can go on from its checkpoint: after an interruption, or an expired approval. */
  readonly canContinue?: boolean;
}

/**
 * All that is known of a run, which `reduce` makes from its events. It is immutable plain data, and
 * its times are milliseconds on the run's clock.
 */
export interface RunState {
  /** The run's id, as the log has it. */
  readonly runId: string;
  /** When the run began. */
  readonly startedAt: number;
  /** When the last event came. */
  readonly updatedAt: number;
  /** When the last event other than text or reasoning came. */
  readonly progressAt: number;
  /**
   * What happened, in order. Entries change but never move, so an index always means the same one.
   */
  readonly entries: readonly Entry[];
  /** The index of the passage that text without a `segment` goes to. */
  readonly openPassage?: number;
  /** When the reasoning that is now going on began. */
  readonly reasoningSince?: number;
  /** How long all earlier reasoning took. */
  readonly reasonedMs: number;
  /** The sub-agents, each after its parent. */
  readonly agents: readonly SubAgent[];
  /** The latest plan. */
  readonly plan: readonly PlanStep[];
  /** Whether there has ever been a plan, even if it has since been emptied. */
  readonly hasPlanned?: boolean;
  /** The latest title from `agent_update`, with its emoji. */
  readonly title?: string;
  /** The latest message from `agent_update`. */
  readonly report?: string;
  /** When the latest wait before another try of the model ends, or ended. */
  readonly retryAt?: number;
  /** Tokens and cost so far. */
  readonly usage: Usage;
  /** How long each tool has tended to take in earlier runs, in milliseconds. */
  readonly usualDurations?: Readonly<Record<string, number>>;
  /** Missing while the run is going on. */
  readonly end?: Ending;
}

/** The state of a run that begins at `now` and has had no events. Pass it to `reduce`. */
export function initialState(runId: string, now: number): RunState {
  return {
    runId,
    startedAt: now,
    updatedAt: now,
    progressAt: now,
    entries: [],
    reasonedMs: 0,
    agents: [],
    plan: [],
    usage: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
  };
}

/**
 * Copies the state with new times. It lists every field so that all states have one shape, which V8
 * copies several times faster.
 */
export function withTimes(state: RunState, updatedAt: number, progressAt: number): RunState {
  return {
    runId: state.runId,
    startedAt: state.startedAt,
    updatedAt,
    progressAt,
    entries: state.entries,
    openPassage: state.openPassage,
    reasoningSince: state.reasoningSince,
    reasonedMs: state.reasonedMs,
    agents: state.agents,
    plan: state.plan,
    hasPlanned: state.hasPlanned,
    title: state.title,
    report: state.report,
    retryAt: state.retryAt,
    usage: state.usage,
    usualDurations: state.usualDurations,
    end: state.end,
  } satisfies Record<keyof RunState, unknown>;
}
