import type { Json, ToolExecutionInfo, Turn } from "@underway/core";
import type { Grant } from "@underway/delivery";
import type { ThreadMark } from "@underway/delivery/internal";

/** An "Always allow" as it is stored. Without `by` it counts as the asker's own. */
export interface StoredGrant extends Omit<Grant, "by">, Partial<Pick<Grant, "by">> {
  /** The asker whose runs it applies to. */
  readonly user: string;
  /** The agent whose tool it is. Without it, whichever agent answers. */
  readonly agent?: string;
}

/** What a conversation's runs have used. A figure is missing once a run has left it unknown. */
export interface TotalUsage {
  readonly tokens?: { readonly input: number; readonly output: number };
  readonly costUsd?: number;
  /** A run was cut short, and may have used more than it reported. */
  readonly isLowerBound?: boolean;
}

/** All that is kept of a conversation between runs. It is plain JSON. */
export interface Memory {
  /** The agent whose memory it is. Without it, the account's. */
  readonly agent?: string;
  /** The options chosen in the chat that the agent has been told of since `state` was empty. */
  readonly options?: Readonly<Record<string, string>>;
  /** Oldest first. */
  readonly history: readonly Turn[];
  /** The agent's own `context.state`. */
  readonly state: Record<string, Json>;
  readonly alwaysAllowed: readonly StoredGrant[];
  /** The latest finished tool calls, oldest first, abridged and without secrets. */
  readonly executions?: readonly ToolExecutionInfo[];
  readonly latestAsker?: string;
  readonly usage?: TotalUsage;
  /** How much of its thread the agent has had, if the conversation is one. */
  readonly thread?: ThreadMark;
}
