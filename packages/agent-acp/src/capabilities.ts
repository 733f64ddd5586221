import type { PromptCapabilities } from "@agentclientprotocol/sdk";
import { AgentError, type LogFields } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import { START_TIMEOUT_MS } from "./limits.ts";
import type { Pool } from "./pool.ts";

/** No conversation has this id, so no idle child is disturbed. */
const NO_CONVERSATION = "\0";

/** Starts the program only to hear what it accepts, and ends it again. It opens no session. */
export async function askCapabilities(
  pool: Pool,
  fields: LogFields,
  signal: AbortSignal,
  scheduler: SchedulerLike,
): Promise<PromptCapabilities> {
  const child = await pool.take(NO_CONVERSATION, () => false, fields);
  const timeout = scheduler.schedule(() => {
    const message = `The program did not answer in ${START_TIMEOUT_MS / 1000} s. Does it speak ACP with these args?`;
    child.end(new AgentError("timeout", message));
  }, START_TIMEOUT_MS);
  try {
    await child.unlessAborted(signal, () => child.greet());
    return child.accepts;
  } finally {
    timeout.unsubscribe();
    await pool.release(NO_CONVERSATION, child);
  }
}
