interface Block {
  readonly type?: string;
  readonly text?: string;
  readonly reasoning?: string;
  readonly thinking?: string;
}

/** What is used of a LangChain message, or of a chunk of one. */
export interface Message {
  readonly type?: string;
  readonly id?: string;
  readonly content?: string | readonly Block[];
  readonly additional_kwargs?: { readonly reasoning_content?: string };
  readonly response_metadata?: { readonly finish_reason?: string; readonly stop_reason?: string };
  readonly usage_metadata?: { readonly input_tokens?: number; readonly output_tokens?: number };
  readonly tool_calls?: readonly { id?: string; name: string; args: unknown }[];
  readonly tool_call_id?: string;
  readonly status?: string;
}

export function textOf({ content = "" }: Message): string {
  if (typeof content === "string") return content;
  return content.map(({ type, text }) => (type === "text" ? text : "")).join("");
}

export function reasoningOf({ content = "", additional_kwargs }: Message): string {
  const blocks = typeof content === "string" ? [] : content;
  const inBlocks = blocks.map(({ reasoning, thinking }) => reasoning ?? thinking).join("");
  return inBlocks || (additional_kwargs?.reasoning_content ?? "");
}

export function isAtTokenLimit({ response_metadata: about }: Message): boolean {
  return about?.finish_reason === "length" || about?.stop_reason === "max_tokens";
}

/** The messages in what a node wrote, under whichever keys. A node may write several updates. */
export function messagesIn(writes: unknown): Message[] {
  return [writes]
    .flat()
    .flatMap((update) => Object.values(Object(update)).flat())
    .filter((value): value is Message => typeof value === "object" && value !== null);
}
