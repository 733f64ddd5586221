import type { ModelMessage, ToolResultPart } from "ai";
import type { Call } from "./call.ts";
import type { FileKind } from "./messages.ts";
import type { Transcript } from "./transcript.ts";

interface OpenCall extends Call {
  /** The model's own id for the call. */
  readonly toolCallId: string;
  /** Set as soon as the call has ended. */
  told?: ToolResultPart["output"];
}

/** A step whose calls are being made. */
export interface OpenStep {
  readonly reply: readonly ModelMessage[];
  readonly calls: readonly OpenCall[];
}

/**
 * How far a run has come, as plain JSON. With the request, it is all that the loop needs to go on.
 * It holds neither the history nor the request's files.
 */
export interface Progress {
  transcript: Transcript;
  /** How many steps the model has finished. */
  stepCount: number;
  stepsLeft: number;
  callCount: number;
  /** The size of the model's window, which is lowered when its server refuses a prompt. */
  contextTokens: number;
  /** The kinds of file that the server has refused, of which the model is told only the names. */
  refusedFiles: readonly FileKind[];
  /** Whether the last step had words with nothing but reports beside them. */
  mayHaveAnswered: boolean;
  open?: OpenStep;
}

export function initialProgress(maxSteps: number, contextTokens: number): Progress {
  return {
    transcript: { forgotten: 0, added: [] },
    stepCount: 0,
    stepsLeft: maxSteps,
    callCount: 0,
    contextTokens,
    refusedFiles: [],
    mayHaveAnswered: false,
  };
}
