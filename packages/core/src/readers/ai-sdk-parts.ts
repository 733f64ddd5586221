/**
 * The stream parts that the reader uses, with only the fields that it uses.
 * AI SDK 6 and 7 agree on them.
 */
export type KnownPart =
  | { type: "start-step" }
  | { type: "text-start" | "reasoning-start"; id: string }
  | { type: "text-delta" | "reasoning-delta"; id: string; text: string }
  | { type: "tool-input-start"; id: string; toolName: string; title?: string }
  | ({ type: "tool-call" } & CallFields)
  | ({ type: "tool-result"; output: unknown; preliminary?: boolean } & CallFields)
  | ({ type: "tool-error"; error: unknown } & CallFields)
  | ({ type: "tool-output-denied" } & CallFields)
  | { type: "tool-approval-request"; toolCall: CallFields }
  | { type: "file"; file: { base64: string; mediaType: string } }
  | { type: "finish-step"; usage?: { inputTokens?: number; outputTokens?: number } }
  | { type: "finish"; finishReason?: string; rawFinishReason?: string }
  | { type: "abort"; reason?: string }
  | { type: "error"; error: unknown };

export interface CallFields {
  toolCallId: string;
  toolName: string;
  input?: unknown;
  title?: string;
}

/** The SDK adds kinds of part in minor releases, so any kind is accepted. */
export type AiSdkPart = KnownPart | { readonly type: string };
