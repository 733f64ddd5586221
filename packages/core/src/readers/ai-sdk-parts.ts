import type { Call } from "./calls.ts";

/**
 * The stream parts that the reader uses, with only the fields that it uses.
 * AI SDK 6 and 7 agree on them.
 */
export type KnownPart =
  | { type: "start-step" }
  | { type: "text-start" | "reasoning-start"; id: string }
  | { type: "text-delta" | "reasoning-delta"; id: string; text: string }
  | { type: "tool-input-start"; id: string; toolName: string; title?: string }
  | ({ type: "tool-call" } & Call)
  | ({ type: "tool-result"; output: unknown; preliminary?: boolean } & Call)
  | ({ type: "tool-error"; error: unknown } & Call)
  | ({ type: "tool-output-denied" } & Call)
  | { type: "tool-approval-request"; approvalId: string; toolCall: Call; reason?: string }
  | { type: "tool-approval-response"; approvalId: string; toolCall: Call }
  | { type: "file"; file: { base64: string; mediaType: string } }
  | { type: "finish-step"; usage?: { inputTokens?: number; outputTokens?: number } }
  | { type: "finish"; finishReason?: string; rawFinishReason?: string }
  | { type: "abort"; reason?: string }
  | { type: "error"; error: unknown };

/** The SDK adds kinds of part in minor releases, so any kind is accepted. */
export type AiSdkPart = KnownPart | { readonly type: string };

export type PartStream = AsyncIterable<AiSdkPart>;

/** AI SDK 7 calls it `stream`. */
export type AiSdkStreams = { readonly stream: PartStream } | { readonly fullStream: PartStream };

/** Each read of either getter forks the stream, so only one is read, once. */
export function streamOf(result: AiSdkStreams): PartStream {
  return "stream" in result ? result.stream : result.fullStream;
}
