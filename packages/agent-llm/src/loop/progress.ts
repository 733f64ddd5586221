import type { ModelMessage, ToolResultPart } from "ai";
import type { FileKind } from "./messages.ts";
import type { SubAgentProgress } from "./run.ts";
import { type Transcript, withStep } from "./transcript.ts";

/** Raise it when a stored `Progress` can no longer be read as this one. */
export const PROGRESS_FORMAT = "llm/1";

export interface Call {
  /** Ours, since some servers reuse their ids or make them very long. */
  readonly callId: string;
  /** The model's own id for the call. */
  readonly toolCallId: string;
  readonly toolName: string;
  readonly input: unknown;
  /** Why the call cannot be made as the model wrote it. */
  readonly fault?: string;
  /** Where its sub-agent can go on from, until the call has ended. */
  subAgent?: SubAgentProgress;
  /** What the model is told. It is set as soon as the call has ended. */
  told?: ToolResultPart["output"];
  /** It did not run, because it was denied or its approval expired. */
  wasRefused?: true;
}

/** A step whose calls are being made. */
interface OpenStep {
  readonly reply: readonly ModelMessage[];
  readonly calls: readonly Call[];
}

/**
 * How far a run has come, as plain JSON. With the request, it is all that the loop needs to go on.
 * It holds neither the history nor the request's files.
 */
export interface Progress {
  readonly format: typeof PROGRESS_FORMAT;
  /** The model and server that took the steps. It is missing until they are known. */
  model?: string;
  transcript: Transcript;
  /** What the model is to be told before its next step, in the person's turn. */
  readonly followUps: string[];
  /** How many steps the model has finished. */
  stepCount: number;
  /** How many of those count against `maxSteps`, which a follow-up starts afresh. */
  stepsUsed: number;
  callCount: number;
  /** The size of the model's window, which is lowered when its server refuses a prompt. */
  contextTokens: number;
  /** The kinds of file that the server has refused, of which the model is told only the names. */
  refusedFiles: readonly FileKind[];
  /** The calls of earlier steps that were not approved, for Ask again. */
  refusedCalls: readonly Call[];
  /** Whether the last step had words with nothing but reports beside them. */
  mayHaveAnswered: boolean;
  open?: OpenStep;
}

export function initialProgress(): Progress {
  return {
    format: PROGRESS_FORMAT,
    transcript: { forgotten: 0, added: [] },
    followUps: [],
    stepCount: 0,
    stepsUsed: 0,
    callCount: 0,
    contextTokens: 0,
    refusedFiles: [],
    refusedCalls: [],
    mayHaveAnswered: false,
  };
}

export function nextCallId(progress: Progress): string {
  return `call-${++progress.callCount}`;
}

/** Moves the open step into the transcript. All of its calls must have ended. */
export function closeStep(progress: Progress): void {
  if (!progress.open) return;
  const { reply, calls } = progress.open;
  const content = calls.flatMap(({ toolCallId, toolName, told }): ToolResultPart[] =>
    told ? [{ type: "tool-result", toolCallId, toolName, output: told }] : [],
  );
  const refused = calls.filter(({ wasRefused }) => wasRefused);
  progress.transcript = withStep(progress.transcript, [...reply, { role: "tool", content }]);
  progress.refusedCalls = [...progress.refusedCalls, ...refused];
  progress.open = undefined;
}
