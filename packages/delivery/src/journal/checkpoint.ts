import type {
  AgentRequest,
  CheckpointOptions,
  Continuation,
  EarlierCall,
  Json,
  User,
} from "@underway/core";
import type { Approval, Question, RunState } from "@underway/core/state";
import type { RunRecord } from "./journal.ts";

/** How often a run is resumed while its checkpoint stays the same, and how often in all. */
const MAX_DEATHS = { inPlace: 3, total: 10 };

/** What the agent was asked. */
export interface StoredRequest {
  /** With its files and quotes. The history is left out, since the conversation's memory has it. */
  readonly gathered: Omit<AgentRequest, "history">;
  /** The text of the message, before any transcript was added. */
  readonly text: string;
}

/** Where an agent can go on from. */
export interface Checkpoint extends CheckpointOptions {
  readonly value: Json;
  /** The agent's `context.state`. */
  readonly agentState: Record<string, Json>;
  /** The run so far. Its passages and its open calls' arguments are not masked, and its files are empty. */
  readonly state: RunState;
  /** The ids of the open calls that may run again. */
  readonly repeatable: readonly string[];
  /** What the agent is told, if a person continued the run and it has made no checkpoint since. */
  readonly continued?: Continuation;
}

/** A prompt whose reply the checkpoint lacks. */
export interface PromptRecord {
  /** Its index in the run's entries, which its buttons name. */
  readonly entry: number;
  readonly prompt: Approval | Question;
  /** The agent's own id for it, if it gave one. */
  readonly id?: string;
  /** Of the unmasked action or question. Missing once asking again may no longer join it. */
  readonly digest?: string;
  readonly deadline: number;
  /** What is typed to decide it, where there are no buttons. */
  readonly code: string;
  /** What its buttons carry beside `entry`, if a resumed run opened it. */
  readonly tag?: string;
  /** Who settled it. The prompt has only their name. */
  readonly decider?: User;
  /** Always allow was pressed before the agent had asked again, so the grant is yet to be made. */
  readonly owesGrant?: boolean;
}

/** What has happened since the checkpoint, as far as going on from it depends on that. */
export interface SinceCheckpoint {
  /** The latest of the calls that are in doubt. */
  readonly inDoubt: readonly EarlierCall[];
  readonly prompts: readonly PromptRecord[];
  readonly steering: readonly string[];
  /** The resumptions that have not led to a shutdown or to a wait for a person. */
  readonly deaths: Readonly<typeof MAX_DEATHS>;
}

/**
 * All that another process needs in order to call a run's agent again. It is plain JSON, and
 * private: it holds what the agent saw. The parts change at different rates, so each is saved apart.
 */
export interface Resumable {
  readonly request: StoredRequest;
  readonly checkpoint: Checkpoint;
  readonly since: SinceCheckpoint;
}

/** Keeps the `Resumable` of one run. */
export interface CheckpointStore {
  /**
   * Replaces all of these parts or none, and rejects unless they would outlast the process. It is
   * never called again before the last call has settled.
   */
  save(parts: Partial<Resumable>): Promise<void>;
}

/** Whether the agent could be called again without a person's word. */
export function isSafeToResume({ onRestart }: CheckpointOptions, hasDoubt: boolean): boolean {
  return onRestart === "reattach" || (onRestart !== "wait" && !hasDoubt);
}

/** Why a run that was cut off does not go on by itself, in words for the log. */
export function whyNotResumed(
  { checkpoint, since: { inDoubt, deaths } }: Resumable,
  record: RunRecord | undefined,
): string | undefined {
  if (checkpoint.onRestart === "wait") return "its agent waits for a person";
  if (!isSafeToResume(checkpoint, inDoubt.length > 0)) return "a call is in doubt";
  if (deaths.inPlace >= MAX_DEATHS.inPlace || deaths.total >= MAX_DEATHS.total)
    return "it was cut off again each time that it was resumed";
  if (record && record.state.runId !== checkpoint.state.runId)
    return "its checkpoint is that of the run which it continues";
  const lacksFile = checkpoint.state.entries.some(
    ({ kind }, index) => kind === "file" && record?.state.entries[index]?.kind !== "file",
  );
  return lacksFile ? "a file that it sent was not saved" : undefined;
}

/** What a press of Continue or Ask again tells the agent, if the ended run offers either. */
export function continuationOf({ end, entries }: RunState): Continuation | undefined {
  if (!end?.canContinue) return undefined;
  return {
    reason: end.outcome === "completed" ? "expired" : "interrupted",
    inDoubt: end.inDoubt ?? [],
    expired: entries.flatMap((it) =>
      it.kind === "tool" && it.decision === "expired" ? [earlierCall(it)] : [],
    ),
  };
}

export function earlierCall({ callId, toolName, args, title }: EarlierCall): EarlierCall {
  return { callId, toolName, args, title };
}
