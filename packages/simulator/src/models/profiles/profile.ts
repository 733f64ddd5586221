import type { ModelApi } from "../exchange.ts";
import type { Rule } from "../rules.ts";

/** How one service behaves. Where its models differ, this is the strictest of them. */
export interface ModelProfile {
  readonly api: ModelApi;
  /** The path of its base URL, if that is not `/v1`. */
  readonly basePath?: string;
  /** The name of a model that behaves like this. */
  readonly model: string;
  /** The id of the server's nth tool call, if that is not `call_n`. */
  readonly callId?: (count: number) => string;
  readonly rules: readonly Rule[];
  /** How it refuses a prompt that is too long, if not in OpenAI's words. */
  readonly overflow?: (tokens: number, limit: number) => { message: string; code?: string };
}
