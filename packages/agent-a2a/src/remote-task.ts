import { randomUUID } from "node:crypto";
import {
  ListTasksRequest,
  Role,
  SendMessageRequest,
  type StreamResponse,
  type Task,
  type TaskStatus,
} from "@a2a-js/sdk";
import { type RequestOptions, ServiceParameters, withA2AExtensions } from "@a2a-js/sdk/client";
import { AgentError } from "@underway/core";
import type { Sending, TaskPosition } from "./checkpoint.ts";
import type { Peer } from "./connect.ts";
import { ConnectionLost, failureOf, isPassing } from "./errors.ts";
import { EXTENSION } from "./extension-reader.ts";
import {
  CANCEL_TIMEOUT_MS,
  FIRST_POLL_MS,
  MAX_POLLS,
  MAX_RECONNECTS,
  MAX_SEARCHED_MESSAGES,
  MAX_SEARCHED_TASKS,
  RECONNECT_DELAYS_MS,
  SLOWEST_POLL_MS,
} from "./limits.ts";
import { isTaskNotFound } from "./lost-context.ts";
import {
  checkedUpdate,
  type Content,
  isOver,
  isUnderWay,
  statusOf,
  type Update,
} from "./update.ts";
import { retrying, type Sleep, untilQuiet } from "./waits.ts";

type Responses = AsyncIterable<StreamResponse>;

/**
 * What a task says until it ends or needs input. It returns that status, or nothing if the agent
 * answered with a bare message.
 */
export type Updates = AsyncGenerator<Update, TaskStatus | undefined>;

interface Environment {
  readonly sleep: Sleep;
  /** Awaited once `position` names a message, and before that message is sent. */
  beforeSending(): Promise<void>;
}

/** One task on a server, followed across dropped streams, or by polling where there are none. */
export class RemoteTask {
  readonly #peer: Peer;
  readonly #environment: Environment;
  readonly #abort = new AbortController();
  readonly #options: RequestOptions;
  #id: string | undefined;
  #contextId: string | undefined;
  #status: TaskStatus | undefined;
  #answered: string | undefined;
  #sending: Sending | undefined;

  constructor(peer: Peer, position: TaskPosition, environment: Environment) {
    this.#peer = peer;
    this.#environment = environment;
    this.#id = position.id;
    this.#contextId = position.contextId;
    this.#answered = position.answered;
    this.#sending = position.sending;
    const extensions = peer.hasExtension ? [withA2AExtensions(EXTENSION)] : [];
    const serviceParameters = ServiceParameters.create(...extensions);
    this.#options = { serviceParameters, signal: this.#abort.signal };
  }

  get position(): TaskPosition {
    const [answered, sending] = [this.#answered, this.#sending];
    return { id: this.#id, contextId: this.#contextId, answered, sending };
  }

  /** Sends a message, once, and follows the task. */
  async *send(content: Content): Updates {
    const messageId = randomUUID();
    this.#answered = this.#status && JSON.stringify(this.#status);
    this.#sending = this.#id === undefined ? { messageId } : { messageId, content };
    await this.#environment.beforeSending();
    return yield* this.#follow(this.#deliver(messageId, content));
  }

  /** Follows the task that an earlier process left at `position`. */
  async *reattach(): Updates {
    const id = (this.#id ??= await this.#find());
    const task = await this.#retrying(() => this.#get(id, MAX_SEARCHED_MESSAGES));
    const update = checkedUpdate({ payload: { $case: "task", value: task } });
    const unsent = this.#unsentAnswer(task);
    this.#note(update);
    this.#sending = unsent;
    yield update;
    if (unsent) return yield* this.#follow(this.#deliver(unsent.messageId, unsent.content));
    return this.#restingStatus(update) ?? (yield* this.#follow(this.#catchUp(id), true));
  }

  async *#follow(first: Responses, isAttached = false): Updates {
    const { canStream } = this.#peer;
    const { sleep } = this.#environment;
    let responses = first;
    let misses = 0;

    for (let round = 0; ; round += 1) {
      let last: Update | undefined;
      let fault: string | undefined;
      try {
        for await (const response of untilQuiet(responses, sleep)) {
          last = checkedUpdate(response);
          this.#note(last);
          yield last;
          const status = this.#restingStatus(last);
          if (status) return status;
          if (!canStream || last.$case !== "task") misses = 0;
        }
        if (last?.$case === "message") return undefined;
        if (canStream) fault = "The stream ended before the task did.";
      } catch (error) {
        // With nothing heard, the message may not have arrived, and sending it again could double it.
        if (!isPassing(error) || (round === 0 && !last && !isAttached)) throw error;
        fault = failureOf(error).message;
      }

      const id = this.#id;
      if (id === undefined && last?.$case === "message") throw new ConnectionLost(fault);
      if (id === undefined) throw new AgentError("protocol", "The agent answered with no task.");
      if (!canStream && round >= MAX_POLLS) {
        throw new AgentError("timeout", `The task had not ended after ${MAX_POLLS} polls.`);
      }
      const delayMs = fault === undefined ? pollDelay(round) : RECONNECT_DELAYS_MS[misses++];
      if (delayMs === undefined || (canStream && round >= MAX_RECONNECTS)) {
        throw new ConnectionLost(`The task could not be followed any further. ${fault}`);
      }
      await sleep(delayMs, this.#abort.signal);
      responses = this.#catchUp(id);
    }
  }

  /** Stops listening. A task that has not yet said its id is given a moment to, for `cancel`. */
  interrupt(): void {
    if (this.#id === undefined) setTimeout(() => this.#abort.abort(), CANCEL_TIMEOUT_MS).unref();
    else this.#abort.abort();
  }

  /** Drops the connection, which leaves the task running. */
  close(): void {
    this.#abort.abort();
  }

  /** Cancels the task unless it is over. */
  async cancel(): Promise<void> {
    if (this.#id === undefined || (this.#status && isOver(this.#status))) return;
    await this.#peer.client.cancelTask(
      { id: this.#id, tenant: "", metadata: undefined },
      { ...this.#options, signal: AbortSignal.timeout(CANCEL_TIMEOUT_MS) },
    );
  }

  async *#deliver(messageId: string, content: Content): Responses {
    const { client, canStream } = this.#peer;
    const taskId = this.#id;
    const ids = { messageId, taskId, contextId: this.#contextId };
    const request = SendMessageRequest.fromJSON({
      message: { ...ids, role: "ROLE_USER", ...content },
      // Without the task's id at once, there would be nothing for Stop to cancel.
      configuration: { returnImmediately: !canStream },
    });
    try {
      yield* client.sendMessageStream(request, this.#options);
    } catch (error) {
      // The task may have ended while it waited for this answer.
      if (taskId === undefined || failureOf(error).kind !== "provider") throw error;
      const value = await this.#get(taskId);
      if (!value.status || !isOver(value.status)) throw error;
      yield { payload: { $case: "task", value } };
    }
  }

  #catchUp(id: string): Responses {
    return this.#peer.canStream ? this.#resubscribe(id) : this.#snapshot(id);
  }

  async *#resubscribe(id: string): Responses {
    const responses = this.#peer.client.resubscribeTask({ id, tenant: "" }, this.#options);
    let isCaughtUp = false;
    try {
      for await (const response of responses) {
        const update = checkedUpdate(response);
        const status = statusOf(update);
        isCaughtUp ||= update.$case === "task";
        // Some 0.3 servers open with no snapshot, and what follows a gap cannot be appended.
        if (isCaughtUp) yield response;
        else if (status && !isUnderWay(status)) break;
      }
    } catch (error) {
      // A task that ended in the meantime refuses subscribers.
      if (isCaughtUp || failureOf(error).kind !== "provider") throw error;
    }
    if (!isCaughtUp) yield* this.#snapshot(id);
  }

  async *#snapshot(id: string): Responses {
    yield { payload: { $case: "task", value: await this.#get(id) } };
  }

  async #get(id: string, historyLength?: number): Promise<Task> {
    try {
      return await this.#peer.client.getTask({ id, tenant: "", historyLength }, this.#options);
    } catch (error) {
      if (!isTaskNotFound(error)) throw error;
      this.#id = undefined;
      throw new ConnectionLost("The agent no longer knows the task.");
    }
  }

  /** The id of the task that the first message started, if the server lists one with that message. */
  async #find(): Promise<string> {
    const query = { contextId: this.#contextId, pageSize: MAX_SEARCHED_TASKS };
    const { tasks } = await this.#retrying(() =>
      this.#peer.client.listTasks(ListTasksRequest.fromJSON(query), this.#options),
    ).catch(() => ({ tasks: [] }));
    const found = tasks.find(({ history }) =>
      history.some(({ messageId }) => messageId === this.#sending?.messageId),
    );
    if (found) return found.id;
    throw new ConnectionLost(
      "No task was found for the message, which may or may not have arrived.",
    );
  }

  /** The answer that was about to be sent, if the task's history proves that it never arrived. */
  #unsentAnswer({ status, history }: Task): Required<Sending> | undefined {
    const { messageId, content } = this.#sending ?? {};
    if (!messageId || !content || JSON.stringify(status) !== this.#answered) return undefined;
    const ours = history.filter(({ role }) => role === Role.ROLE_USER);
    if (ours.some((it) => it.messageId === messageId)) return undefined;
    if (ours.length > 0) return { messageId, content };
    // With no history there is no proof either way, so the question is put to the person again.
    this.#answered = undefined;
    return undefined;
  }

  /** For a request that changes nothing. */
  #retrying<Result>(request: () => Promise<Result>): Promise<Result> {
    return retrying(request, this.#environment.sleep, this.#abort.signal);
  }

  #note(update: Update): void {
    if (update.$case === "task") this.#id ??= update.value.id || undefined;
    else if (update.$case !== "message") this.#id ??= update.value.taskId || undefined;
    this.#contextId = update.value.contextId || this.#contextId;
    this.#sending = undefined;
    this.#status = statusOf(update) ?? this.#status;
  }

  #restingStatus(update: Update): TaskStatus | undefined {
    const status = statusOf(update);
    if (!status || isUnderWay(status)) return undefined;
    return update.$case === "task" && JSON.stringify(status) === this.#answered
      ? undefined
      : status;
  }
}

function pollDelay(round: number): number {
  return Math.min(FIRST_POLL_MS * 2 ** round, SLOWEST_POLL_MS);
}
