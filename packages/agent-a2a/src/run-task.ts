import type { AgentContext, AgentEvent } from "@underway/core";
import { type Checkpoint, saveCheckpoint } from "./checkpoint.ts";
import type { Peer } from "./connect.ts";
import { ConnectionLost } from "./errors.ts";
import { ExtensionReader } from "./extension-reader.ts";
import { blamesContext, mayRefuseContext } from "./lost-context.ts";
import { PlainReader } from "./plain-reader.ts";
import { RemoteTask, type Updates } from "./remote-task.ts";
import {
  COMPLETED,
  type Content,
  endOf,
  needsInput,
  type Reader,
  type RunEnd,
  STOPPED,
} from "./update.ts";
import type { Sleep } from "./waits.ts";

export interface TaskOptions {
  readonly peer: Peer;
  /** Names the server in checkpoints, and is the key of its context in `context.state`. */
  readonly server: string;
  readonly context: AgentContext;
  readonly sleep: Sleep;
  readonly onNotCancelled: (error: unknown) => void;
}

/** A message that starts a task, or the checkpoint of a task that an earlier process started. */
type Opening = { readonly request: Content; readonly contextId?: string } | Checkpoint;

/** Shows one task to its end. Returns nothing if the server refused `contextId` before any work. */
export async function* runTask(
  opening: Opening,
  { peer, server, context, sleep, onNotCancelled }: TaskOptions,
): AsyncGenerator<AgentEvent, RunEnd | undefined> {
  const { signal, state } = context;
  const { hasExtension } = peer;
  const [earlier, fresh] = "task" in opening ? [opening] : [undefined, opening];
  const save = (): Promise<void> =>
    saveCheckpoint(context, { server, hasExtension, task: task.position, told: reader.told });
  const task: RemoteTask = new RemoteTask(peer, earlier?.task ?? { contextId: fresh?.contextId }, {
    sleep,
    async beforeSending() {
      // Where no task can be found by its message, a restart could do nothing without its id.
      if (task.position.id !== undefined || peer.canList) await save();
      // With only an earlier checkpoint in the store, a restart could send this message again.
      await context.flush?.();
      signal.throwIfAborted();
    },
  });
  const reader: Reader = new (hasExtension ? ExtensionReader : PlainReader)(
    context,
    earlier?.hasExtension === hasExtension ? earlier.told : undefined,
  );
  const mayBeRefused = fresh?.contextId !== undefined;
  let wasHeard = false;
  let hasWorked = false;
  const interrupt = (): void => task.interrupt();
  signal.addEventListener("abort", interrupt);
  if (signal.aborted) interrupt();
  try {
    if (earlier && earlier.hasExtension !== hasExtension) {
      throw new ConnectionLost("The agent's card changed while its task was under way.");
    }
    let updates: Updates = fresh ? task.send(fresh.request) : task.reattach();
    for (;;) {
      let next = await updates.next();
      for (let isFirst = true; !next.done; isFirst = false, next = await updates.next()) {
        if (signal.aborted) return STOPPED;
        const { id, contextId } = task.position;
        if (contextId !== undefined) state[server] = contextId;
        wasHeard = true;
        const events = [...reader.read(next.value)];
        hasWorked ||= events.length > 0;
        yield* events;
        // A snapshot brings back all else, but it lacks a message and would send a file again.
        const isDue =
          isFirst || next.value.$case === "message" || events.some(({ type }) => type === "file");
        if (isDue && id !== undefined) await save();
      }
      const status = next.value;
      if (!status) return COMPLETED;
      if (mayBeRefused && !hasWorked && blamesContext(status)) return undefined;
      if (!needsInput(status)) return reader.end ?? endOf(status);
      hasWorked = true;
      await save();
      const reply = await reader.reply(status);
      if (!reply || signal.aborted) return STOPPED;
      updates = task.send(reply);
    }
  } catch (error) {
    if (mayBeRefused && !wasHeard && mayRefuseContext(error)) return undefined;
    throw error;
  } finally {
    signal.removeEventListener("abort", interrupt);
    reader.close?.();
    task.close();
    if (!(signal.aborted && context.willResume?.())) task.cancel().catch(onNotCancelled);
  }
}
