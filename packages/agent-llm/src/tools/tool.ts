import type { ApprovalAction, ToolExecutionEndEvent } from "@underway/core";
import type { Judgement } from "@underway/policy";
import type { z } from "zod";

/** Each field replaces its last value, except `output`, which is appended. */
export interface ToolUpdate {
  readonly message?: string;
  readonly progress?: number;
  readonly total?: number;
  readonly output?: string;
}

export type Effects = Pick<ToolExecutionEndEvent, "changes" | "command">;

/** The formats that every provider takes. */
export const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

export interface Image {
  readonly mediaType: string;
  /** In base64. */
  readonly data: string;
}

export interface ToolContext {
  /** Aborted when the run ends. */
  readonly signal: AbortSignal;
  /** Shows how the call is going. It is safe at any rate, and does nothing once the call is over. */
  readonly update: (update: ToolUpdate) => void;
  /** Says what the call has done, for the run's receipt. It holds even if the call then fails. */
  readonly record?: (effects: Effects) => void;
  /** Gives the model an image of an `IMAGE_TYPE` beside the result, if the call succeeds. */
  readonly addImage?: (image: Image) => void;
}

/** An input described by somebody else, who also checks it. `run` is given some JSON object. */
interface JsonSchemaInput {
  readonly jsonSchema: object;
}

export interface Tool<Input = unknown> {
  readonly name: string;
  /** Written for the model. */
  readonly description: string;
  readonly input: z.ZodType<Input> | JsonSchemaInput;
  /**
   * Set if a call changes nothing, so that it may run again after a restart. Somebody else's word
   * for that is `claimed`, and is believed only if the config lets the call run unasked.
   */
  readonly readOnly?: true | "claimed";
  /**
   * The tool's own decision about a call, made before the call is shown or run. The config may
   * overrule it, unless it is `block` or a rejection with a `BlockedError`. Any other rejection
   * fails the call without asking anybody.
   */
  policy(input: Input): Judgement | Promise<Judgement>;
  /** The call as a command or an edit, for its approval. By default that shows the arguments. */
  action?(input: Input): ApprovalAction;
  /** Resolves to what the model is told. If it rejects, the model is told the error's message. */
  run(input: Input, context: ToolContext): Promise<string>;
}

/** A call that is not allowed, as opposed to one that went wrong. */
export class BlockedError extends Error {
  readonly kind = "blocked";
}
