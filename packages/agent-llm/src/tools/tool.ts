import type { z } from "zod";

export interface ToolContext {
  /** Aborted when the run ends. */
  readonly signal: AbortSignal;
}

export interface Tool<Input = unknown> {
  readonly name: string;
  /** Written for the model. */
  readonly description: string;
  readonly input: z.ZodType<Input>;
  /** Resolves to what the model is told. If it rejects, the model is told the error's message. */
  run(input: Input, context: ToolContext): Promise<string>;
}

/** A call that is not allowed, as opposed to one that went wrong. `fromAiSdk` reads the `kind`. */
export class BlockedError extends Error {
  readonly kind = "blocked";
}
