import type { Json, ToolExecutionInfo, Turn } from "@underway/core";
import type { InboundMessage } from "@underway/delivery";

/** All that is kept of a conversation between runs. It is plain JSON. */
export interface Memory {
  /** Oldest first. */
  readonly history: readonly Turn[];
  /** The agent's own `context.state`. */
  readonly state: Record<string, Json>;
  /** The tools that each asker has always allowed. */
  readonly alwaysAllowed: readonly { readonly user: string; readonly tool: string }[];
  /** The latest finished tool calls, oldest first, abridged and without secrets. */
  readonly executions?: readonly ToolExecutionInfo[];
  readonly latestAsker?: string;
}

/**
 * Where a host keeps what outlives a run. Calls take effect in the order in which they are made,
 * and a value that is passed in or out is never shared with the store.
 */
export interface Store {
  /** Atomic. Resolves to `true` only the first time for one account, chat and message id. */
  claim(account: string, message: InboundMessage): Promise<boolean>;
  loadMemory(conversationId: string): Promise<Memory | undefined>;
  saveMemory(conversationId: string, memory: Memory): Promise<void>;
  deleteMemory(conversationId: string): Promise<void>;
}
