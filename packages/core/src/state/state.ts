import type {
  Decision,
  EventOf,
  Outcome,
  PlanStep,
  PolicyCheck,
  PolicyDecision,
  Risk,
  Stage,
} from "../events.ts";
import type { Failure } from "../failure.ts";

/** One segment of the answer, as Markdown. */
export interface Passage {
  readonly kind: "text";
  /** The producer's own name for the segment. */
  readonly segment?: string;
  readonly text: string;
}

export interface Reasoning {
  readonly kind: "reasoning";
  readonly text: string;
}

export type ToolStatus =
  | "pending"
  | "confirming"
  | "executing"
  | "success"
  | "failed"
  | "cancelled"
  | "blocked";

/** One tool call, from its start to its end. */
export interface ToolExecutionInfo {
  readonly kind: "tool";
  readonly callId: string;
  readonly toolName: string;
  readonly status: ToolStatus;
  readonly agentId?: string;
  readonly args?: unknown;
  readonly title?: string;
  readonly stage?: Stage;
  readonly policy?: PolicyDecision;
  readonly message?: string;
  readonly progress?: number;
  readonly total?: number;
  /** The end of its output so far. */
  readonly output?: string;
  readonly result?: unknown;
  readonly error?: string;
  /** When it was made or, once it executes, when that began. */
  readonly startedAt: number;
  readonly endedAt?: number;
  /** A reader has put this failure away. */
  readonly dismissed?: boolean;
}

/** A request for consent. What it asks about never changes once it is made. */
export interface Approval {
  readonly kind: "approval";
  readonly callId: string;
  readonly toolName: string;
  readonly args?: unknown;
  readonly risk: Risk;
  readonly reason?: string;
  readonly checks?: readonly PolicyCheck[];
  /** The first of the two presses that a risky call takes has been made. */
  readonly armed?: boolean;
  /** Missing while it is open. It is `withdrawn` if its call or the run ended first. */
  readonly decision?: Decision | "withdrawn";
  readonly by?: string;
}

export interface Question {
  readonly kind: "question";
  readonly questionId: string;
  readonly text: string;
  readonly options: readonly string[];
  /** Missing while it is open, and empty if it closed unanswered. */
  readonly answer?: string;
}

export interface SharedFile extends Pick<EventOf<"file">, "name" | "mediaType" | "data" | "url"> {
  readonly kind: "file";
}

export type Entry = Passage | Reasoning | ToolExecutionInfo | Approval | Question | SharedFile;

export interface SubAgent {
  readonly agentId: string;
  readonly name: string;
  readonly parentId?: string;
  /** The tool call that it serves. */
  readonly callId?: string;
  readonly status: Exclude<ToolStatus, "pending" | "confirming">;
  readonly title?: string;
  readonly report?: string;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
}

export interface Ending {
  readonly outcome: Outcome;
  readonly at: number;
  readonly error?: Failure;
  readonly silent?: boolean;
}

/** All that is known of a run. It is immutable, and each time in it comes from the run's clock. */
export interface RunState {
  readonly runId: string;
  readonly startedAt: number;
  /** When the last event came. */
  readonly updatedAt: number;
  /** When the last event other than text or reasoning came. */
  readonly progressAt: number;
  /** What happened, in order. Entries change but never move, so an index names one for good. */
  readonly entries: readonly Entry[];
  /** The index of the passage that text without a `segment` goes to. */
  readonly openPassage?: number;
  /** When the reasoning that is now going on began. */
  readonly reasoningSince?: number;
  /** How long all earlier reasoning took. */
  readonly reasonedMs: number;
  readonly agents: readonly SubAgent[];
  readonly plan: readonly PlanStep[];
  /** Whether there has ever been a plan, even if it has since been emptied. */
  readonly hasPlanned?: boolean;
  /** With its emoji. */
  readonly title?: string;
  readonly report?: string;
  readonly usage: Usage;
  /** How long each tool has tended to take in earlier runs, in milliseconds. */
  readonly usualDurations?: Readonly<Record<string, number>>;
  readonly end?: Ending;
}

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

/** Field by field, so that all states have one shape: V8 copies such objects several times faster. */
export function stamped(state: RunState, updatedAt: number, progressAt: number): RunState {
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
    usage: state.usage,
    usualDurations: state.usualDurations,
    end: state.end,
  } satisfies Record<keyof RunState, unknown>;
}
