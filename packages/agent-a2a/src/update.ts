import { type Message, type StreamResponse, TaskState, type TaskStatus } from "@a2a-js/sdk";
import { AgentError, type AgentEvent, type EventOf, type FailureKind } from "@underway/core";
import { textOf } from "./parts.ts";

/** One thing that a server says: a task's snapshot, a change to it, or a bare message. */
export type Update = NonNullable<StreamResponse["payload"]>;

export type RunEnd = EventOf<"run_end">;

/** What a message of ours holds, in the protocol's JSON. */
export interface Content {
  readonly parts: readonly object[];
  readonly metadata?: object;
}

/** One way to understand a task: by the protocol alone, or by our extension. */
export interface Reader {
  /** The events that are new in an update. A snapshot repeats what came before it. */
  read(update: Update): Iterable<AgentEvent>;
  /** Resolves to the answer to a task that needs input, or to `undefined` if none came. */
  reply(status: TaskStatus): Promise<Content | undefined>;
  /** The ending, if the agent gave a more exact one than its task's state. */
  readonly end?: RunEnd;
  /** What it has read so far, as JSON. A reader that is made with this repeats none of it. */
  readonly told: unknown;
  close?(): void;
}

export const STOPPED: RunEnd = { type: "run_end", outcome: "stopped" };
export const COMPLETED: RunEnd = { type: "run_end", outcome: "completed" };

export function statusOf(update: Update): TaskStatus | undefined {
  return "status" in update.value ? update.value.status : undefined;
}

/** The SDK reads what it does not know as nothing, which would let part of an answer go missing. */
export function checkedUpdate({ payload }: StreamResponse): Update {
  if (!payload) throw new AgentError("protocol", "The agent sent an event of an unknown kind.");
  const isWhole =
    payload.$case === "message" ||
    (payload.$case === "artifactUpdate"
      ? payload.value.artifact !== undefined
      : (payload.value.status?.state ?? TaskState.UNRECOGNIZED) > TaskState.TASK_STATE_UNSPECIFIED);
  if (isWhole) return payload;
  throw new AgentError("protocol", `The agent sent a malformed ${payload.$case} event.`);
}

export function isUnderWay({ state }: TaskStatus): boolean {
  return state === TaskState.TASK_STATE_SUBMITTED || state === TaskState.TASK_STATE_WORKING;
}

export function needsInput({ state }: TaskStatus): boolean {
  return state === TaskState.TASK_STATE_INPUT_REQUIRED;
}

/** Whether the server is done with the task, so that there is nothing to cancel or answer. */
export function isOver(status: TaskStatus): boolean {
  const needsAuth = status.state === TaskState.TASK_STATE_AUTH_REQUIRED;
  return !isUnderWay(status) && !needsInput(status) && !needsAuth;
}

/** How the run ends when its task has come to rest, for any reason but a need for input. */
export function endOf({ state, message }: TaskStatus): RunEnd {
  if (state === TaskState.TASK_STATE_COMPLETED) return COMPLETED;
  if (state === TaskState.TASK_STATE_CANCELED) return STOPPED;
  const kind: FailureKind = state === TaskState.TASK_STATE_AUTH_REQUIRED ? "auth" : "provider";
  const error = { kind, message: `${TaskState[state]}: ${wordsOf(message) || "no cause given"}` };
  return { type: "run_end", outcome: "failed", error };
}

export function wordsOf(message: Message | undefined): string {
  return (message?.parts ?? []).map((part) => textOf([part])).join("\n");
}
