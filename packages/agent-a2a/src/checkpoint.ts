import type { AgentContext, Json } from "@underway/core";
import { z } from "zod";
import type { Content } from "./update.ts";

/** A message that may or may not have arrived. Only an answer's content is kept. */
export interface Sending {
  readonly messageId: string;
  readonly content?: Content;
}

/** How far a run has come with its task. */
export interface TaskPosition {
  readonly id?: string;
  readonly contextId?: string;
  /** The request for input that was last answered, which snapshots go on showing for a while. */
  readonly answered?: string;
  readonly sending?: Sending;
}

/** What another process needs in order to go on with a task. */
export interface Checkpoint {
  readonly server: string;
  readonly hasExtension: boolean;
  readonly task: TaskPosition;
  /** The reader's own record of what the run has been told. */
  readonly told: unknown;
}

/** The task goes on by itself, so none of its calls is ever in doubt. */
export async function saveCheckpoint(context: AgentContext, checkpoint: Checkpoint): Promise<void> {
  await context.checkpoint?.(checkpoint as unknown as Json, { onRestart: "reattach" });
}

/** Gives nothing if the config has changed, so that the value is another agent's or server's. */
export function readCheckpoint(resumed: Json, server: string): Checkpoint | undefined {
  const isOurs = z.object({ server: z.literal(server) }).safeParse(resumed).success;
  return isOurs ? (resumed as unknown as Checkpoint) : undefined;
}
