import { randomUUID } from "node:crypto";
import { SendMessageRequest, type StreamResponse, type TaskStatus } from "@a2a-js/sdk";
import { type RequestOptions, ServiceParameters, withA2AExtensions } from "@a2a-js/sdk/client";
import { AgentError } from "@underway/core";
import type { Peer } from "./connect.ts";
import { ConnectionLost, failureOf, isPassing } from "./errors.ts";
import { EXTENSION } from "./extension-reader.ts";
import {
  CANCEL_TIMEOUT_MS,
  FIRST_POLL_MS,
  MAX_POLLS,
  MAX_RECONNECTS,
  RECONNECT_DELAYS_MS,
  SLOWEST_POLL_MS,
} from "./limits.ts";
import {
  checkedUpdate,
  type Content,
  isOver,
  isUnderWay,
  statusOf,
  type Update,
} from "./update.ts";

type Responses = AsyncIterable<StreamResponse>;

/** Rejects if the signal is aborted first. */
export type Sleep = (ms: number, signal: AbortSignal) => Promise<void>;

/** One task on a server, followed across dropped streams, or by polling where there are none. */
export class RemoteTask {
  contextId: string | undefined;
  readonly #peer: Peer;
  readonly #sleep: Sleep;
  readonly #abort = new AbortController();
  readonly #options: RequestOptions;
  #id: string | undefined;
  #status: TaskStatus | undefined;
  /** The request for input that was last answered, which snapshots go on showing for a while. */
  #answered: string | undefined;

  constructor(peer: Peer, contextId: string | undefined, sleep: Sleep) {
    this.#peer = peer;
    this.#sleep = sleep;
    this.contextId = contextId;
    const extensions = peer.hasExtension ? [withA2AExtensions(EXTENSION)] : [];
    const serviceParameters = ServiceParameters.create(...extensions);
    this.#options = { serviceParameters, signal: this.#abort.signal };
  }

  /**
   * Sends a message, once, and yields what follows until the task ends or needs input. Returns that
   * status, or nothing if the agent answered with a bare message.
   */
  async *send(content: Content): AsyncGenerator<Update, TaskStatus | undefined> {
    const { canStream } = this.#peer;
    this.#answered = this.#status && JSON.stringify(this.#status);
    let responses = this.#deliver(content);
    let misses = 0;

    for (let round = 0; ; round += 1) {
      let last: Update | undefined;
      let fault: string | undefined;
      try {
        for await (const response of responses) {
          last = checkedUpdate(response);
          this.#note(last);
          yield last;
          const status = this.#restingStatus(last);
          if (status) return status;
          if (!canStream || last.$case !== "task") misses = 0;
        }
        // Only the stream's end shows that a message was the last: some agents send several.
        if (last?.$case === "message") return undefined;
        if (canStream) fault = "The stream ended before the task did.";
      } catch (error) {
        // With nothing heard, the message may not have arrived, and sending it again could double it.
        if (!isPassing(error) || (round === 0 && !last)) throw error;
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
      await this.#sleep(delayMs, this.#abort.signal);
      responses = canStream ? this.#resubscribe(id) : this.#snapshot(id);
    }
  }

  /** Stops listening. A task that has not yet said its id is given a moment to, for `close`. */
  interrupt(): void {
    if (this.#id === undefined) setTimeout(() => this.#abort.abort(), CANCEL_TIMEOUT_MS).unref();
    else this.#abort.abort();
  }

  /** Cancels the task unless it is over, since dropping a stream leaves it running. */
  async close(): Promise<void> {
    this.#abort.abort();
    if (this.#id === undefined || (this.#status && isOver(this.#status))) return;
    await this.#peer.client.cancelTask(
      { id: this.#id, tenant: "", metadata: undefined },
      { ...this.#options, signal: AbortSignal.timeout(CANCEL_TIMEOUT_MS) },
    );
  }

  async *#deliver(content: Content): Responses {
    const { client, canStream } = this.#peer;
    const taskId = this.#id;
    const ids = { messageId: randomUUID(), taskId, contextId: this.contextId };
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
      const value = await client.getTask({ id: taskId, tenant: "" }, this.#options);
      if (!value.status || !isOver(value.status)) throw error;
      yield { payload: { $case: "task", value } };
    }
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
    const value = await this.#peer.client.getTask({ id, tenant: "" }, this.#options);
    yield { payload: { $case: "task", value } };
  }

  #note(update: Update): void {
    if (update.$case === "task") this.#id ??= update.value.id || undefined;
    else if (update.$case !== "message") this.#id ??= update.value.taskId || undefined;
    this.contextId = update.value.contextId || this.contextId;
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
