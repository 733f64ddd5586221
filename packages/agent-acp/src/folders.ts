import type { AgentEvent, Json } from "@underway/core";

/** The folder that a conversation works in. */
export interface Folder {
  /** Absolute. It is the `cwd` of the program and of its session, and where grants for edits end. */
  readonly path: string;
  /** The git branch that was made for the conversation, if any. */
  readonly branch?: string;
}

/** Gives each conversation its folder, which is always the same one. */
export interface Folders {
  /** Whether all conversations get the same. */
  readonly isShared: boolean;
  /** Makes the folder if it is missing. Call it each time before the folder is used. */
  open(conversationId: string): Promise<Folder>;
  /** Waits for any cleaning up. */
  close(): Promise<void>;
}

/** One folder for all conversations. */
export function sharedFolder(path: string): Folders {
  return { isShared: true, open: async () => ({ path }), close: async () => undefined };
}

/** Names the branch above a run's status. */
export function branchHeading({ branch }: Folder): AgentEvent[] {
  return branch === undefined ? [] : [{ type: "agent_update", emoji: "🌿", title: branch }];
}

/** Names the branch below a conversation's first answer, since the status does not stay. */
export function branchFooter({ branch }: Folder, state: Record<string, Json>): AgentEvent[] {
  if (branch === undefined || state.acpBranch === branch) return [];
  state.acpBranch = branch;
  return [{ type: "text_delta", segment: "underway-branch", text: `🌿 \`${branch}\`` }];
}
