import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import {
  Artifact,
  Message,
  type StreamResponse,
  type Task,
  TaskState,
  type TaskStatus,
} from "@a2a-js/sdk";
import { type AgentEvent, initialState, type RunState } from "@underway/core";
import { eventsBetween, type SharedFile } from "@underway/core/state";
import type { Audience } from "./caller.ts";
import { metadataOf } from "./extension.ts";
import { MAX_HISTORY_MESSAGES } from "./limits.ts";

type Payload = NonNullable<StreamResponse["payload"]>;

/**
 * One task as clients know it, and the streams that follow it. It stands in for the SDK's store,
 * which copies the whole task at every update.
 */
export class TaskRecord {
  readonly id = randomUUID();
  readonly contextId: string;
  readonly #onEnd: (task: TaskRecord) => void;
  readonly #streams = new Map<Readable, Audience>();
  readonly #files: Artifact[] = [];
  readonly #start = initialState(this.id, 0);
  #history: Message[] = [];
  #status = this.#statusOf(TaskState.TASK_STATE_SUBMITTED);
  #statusSeen = false;
  #answer: string | undefined;
  #state = this.#start;

  constructor(contextId: string, onEnd: (task: TaskRecord) => void) {
    this.contextId = contextId;
    this.#onEnd = onEnd;
  }

  get status(): TaskStatus {
    return this.#status;
  }

  /** Whether any client has been sent the current status. */
  get statusSeen(): boolean {
    return this.#statusSeen;
  }

  /** The run, as far as clients have been told of it. */
  get state(): RunState {
    return this.#state;
  }

  get ended(): boolean {
    return this.#state.end !== undefined;
  }

  /** Roughly how many characters it holds. */
  measure(): number {
    return JSON.stringify([this.#state, this.#history]).length;
  }

  /** Adds a client's message to the history, and says whether it is new. */
  record(message: Message): boolean {
    if (this.#history.some(({ messageId }) => messageId === message.messageId)) return false;
    const own = { ...message, taskId: this.id, contextId: this.contextId };
    this.#history = [...this.#history, own].slice(-MAX_HISTORY_MESSAGES);
    return true;
  }

  snapshot({ extended, historyLength = Infinity }: Audience): Task {
    this.#statusSeen = true;
    return {
      id: this.id,
      contextId: this.contextId,
      status: this.#status,
      artifacts: [...(this.#answer === undefined ? [] : [answerOf(this.#answer)]), ...this.#files],
      history: historyLength > 0 ? this.#history.slice(-historyLength) : [],
      metadata: extended ? metadataOf(eventsBetween(this.#start, this.#state)) : undefined,
    };
  }

  /** A snapshot, then each update until the task ends or next needs input, or the client leaves. */
  follow(audience: Audience): Readable {
    const stream = new Readable({ objectMode: true, read() {} });
    stream.push({ payload: { $case: "task", value: this.snapshot(audience) } });
    this.#streams.set(stream, audience);
    if (this.ended || audience.signal?.aborted) this.#release(stream);
    audience.signal?.addEventListener("abort", () => this.#release(stream));
    return stream;
  }

  /** Brings the answer up to this text: by appending, unless what was sent has been rewritten. */
  writeAnswer(text: string, lastChunk: boolean): void {
    const sent = this.#answer;
    if (text === (sent ?? "") && (!lastChunk || sent === undefined)) return;
    const append = sent !== undefined && text.startsWith(sent);
    this.#answer = text;
    this.#sendArtifact(answerOf(append ? text.slice(sent.length) : text), append, lastChunk);
  }

  addFile({ name, mediaType, data, url }: Omit<SharedFile, "kind">): void {
    const artifact = Artifact.fromJSON({
      artifactId: `file-${this.#files.length + 1}`,
      name,
      parts: [{ filename: name, mediaType, ...(data === undefined ? { url } : { raw: data }) }],
    });
    this.#files.push(artifact);
    this.#sendArtifact(artifact, false, true);
  }

  /**
   * Moves on to `state`, which `events` lead to. Without a `status` there is no news, except to
   * clients of the extension.
   */
  advance(
    state: RunState,
    events: readonly AgentEvent[],
    status?: { readonly state: TaskState; readonly text?: string },
  ): void {
    this.#state = state;
    const sent = this.#statusOf(status?.state ?? TaskState.TASK_STATE_WORKING, status?.text);
    if (status) [this.#status, this.#statusSeen] = [sent, this.#streams.size > 0];
    const closes = this.ended || sent.state === TaskState.TASK_STATE_INPUT_REQUIRED;

    for (const [stream, { extended }] of this.#streams) {
      if (!status && !(extended && events.length > 0)) continue;
      const metadata = extended ? metadataOf(events) : undefined;
      const value = { taskId: this.id, contextId: this.contextId, status: sent, metadata };
      stream.push({ payload: { $case: "statusUpdate", value } satisfies Payload });
      if (closes) this.#release(stream);
    }
    if (this.ended) this.#onEnd(this);
  }

  #sendArtifact(artifact: Artifact, append: boolean, lastChunk: boolean): void {
    const { id: taskId, contextId } = this;
    const value = { taskId, contextId, artifact, append, lastChunk, metadata: undefined };
    const payload: Payload = { $case: "artifactUpdate", value };
    for (const stream of this.#streams.keys()) stream.push({ payload });
  }

  #release(stream: Readable): void {
    if (this.#streams.delete(stream)) stream.push(null);
  }

  #statusOf(state: TaskState, text?: string): TaskStatus {
    const message = text
      ? Message.fromJSON({
          messageId: randomUUID(),
          taskId: this.id,
          contextId: this.contextId,
          role: "ROLE_AGENT",
          parts: [{ text }],
        })
      : undefined;
    return { state, message, timestamp: new Date().toISOString() };
  }
}

function answerOf(text: string): Artifact {
  return Artifact.fromJSON({ artifactId: "answer", name: "answer", parts: [{ text }] });
}
