import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import {
  type AgentCard,
  type SendMessageRequest,
  type StreamResponse,
  TaskState,
} from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { type Audience, audienceOf } from "./caller.ts";
import { repliesOf } from "./extension.ts";
import { checked, textOf } from "./inbound.ts";
import { pageOf } from "./listing.ts";
import type { TaskRecord } from "./task.ts";
import type { Tasks } from "./tasks.ts";

/**
 * The protocol's methods, for either version. Those that stream do their work before they return,
 * because the SDK sends its headers, and reports errors properly, only up to then.
 */
export function createHandler(card: AgentCard, tasks: Tasks): A2ARequestHandler {
  return {
    getAgentCard: async () => card,

    sendMessageStream(request, context) {
      const audience = audienceOf(context, request.configuration?.historyLength);
      return generate(send(tasks, request, audience).stream);
    },

    async sendMessage(request, context) {
      const audience = audienceOf(context, request.configuration?.historyLength);
      const { task, stream } = send(tasks, request, { ...audience, extended: false });
      stream.resume();
      if (!request.configuration?.returnImmediately) await finished(stream);
      return task.snapshot(audience);
    },

    resubscribe({ id }, context) {
      const task = tasks.get(id);
      // 1.0 makes this an error, where 0.3 sends the task as it ended.
      if (task.ended && context.requestedVersion !== "0.3") throw alreadyEnded();
      return generate(task.follow(audienceOf(context)));
    },

    getTask: async ({ id, historyLength }, context) => {
      const audience = audienceOf(context, historyLength);
      return tasks.get(id).snapshot(audience);
    },

    listTasks: async (request, context) =>
      pageOf(tasks.all(), request, audienceOf(context, request.historyLength)),

    async cancelTask({ id }, context) {
      const task = tasks.get(id);
      if (task.ended && task.status.state !== TaskState.TASK_STATE_CANCELED) {
        throw new TaskNotCancelableError("The task has already ended.");
      }
      const stream = task.follow({ extended: false }).resume();
      tasks.cancel(task);
      await finished(stream);
      return task.snapshot(audienceOf(context));
    },

    getAuthenticatedExtendedAgentCard: () =>
      Promise.reject(new UnsupportedOperationError("There is no extended card.")),
    createTaskPushNotificationConfig: refusePush,
    getTaskPushNotificationConfig: refusePush,
    listTaskPushNotificationConfigs: refusePush,
    deleteTaskPushNotificationConfig: refusePush,
  };
}

/** Starts a task, or replies to the one that the message names. */
function send(
  tasks: Tasks,
  request: SendMessageRequest,
  audience: Audience,
): { readonly task: TaskRecord; readonly stream: Readable } {
  const message = checked(request.message);
  if (request.configuration?.taskPushNotificationConfig) {
    throw new PushNotificationNotSupportedError();
  }
  if (!message.taskId) {
    const task = tasks.create(textOf(message), message.contextId || undefined);
    task.record(message);
    return { task, stream: task.follow(audience) };
  }

  const task = tasks.get(message.taskId);
  if (message.contextId && message.contextId !== task.contextId) {
    throw new RequestMalformedError("The task belongs to another context.");
  }
  if (task.ended) throw alreadyEnded();
  const reply = repliesOf(message) ?? textOf(message);
  const isTyped = typeof reply === "string";
  if (isTyped && task.status.state !== TaskState.TASK_STATE_INPUT_REQUIRED) {
    throw new UnsupportedOperationError("The task is not waiting for input.");
  }
  // Words name no prompt. Sent twice, or before this prompt was seen, they were meant for another.
  const counts = task.record(message) && task.statusSeen;
  const stream = task.follow(audience);
  tasks.reply(task, isTyped && !counts ? [] : reply);
  return { task, stream };
}

async function* generate(
  stream: AsyncIterable<StreamResponse>,
): AsyncGenerator<StreamResponse, void, undefined> {
  yield* stream;
}

function alreadyEnded(): Error {
  return new UnsupportedOperationError("The task has ended. Get it, or start another.");
}

function refusePush(): Promise<never> {
  return Promise.reject(new PushNotificationNotSupportedError());
}
