import { randomUUID } from "node:crypto";
import { TaskState } from "@a2a-js/sdk";
import {
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import { type AgentEvent, type EventOf, reduce } from "@underway/core";
import type { Line } from "@underway/core/view";
import type {
  Address,
  Fate,
  InboundMessage,
  Intake,
  PresentedRun,
  Presenter,
} from "@underway/delivery/channel";
import { USER } from "./caller.ts";
import type { Reply } from "./extension.ts";
import { MAX_FINISHED_CHARS, MAX_FINISHED_TASKS, MAX_OPEN_TASKS } from "./limits.ts";
import { FINAL_STATES, Presentation } from "./presentation.ts";
import { plainText } from "./render.ts";
import { TaskRecord } from "./task.ts";

const ENDINGS: Readonly<Record<Fate, EventOf<"run_end">>> = {
  handled: { type: "run_end", outcome: "completed", silent: true },
  dropped: { type: "run_end", outcome: "stopped" },
  refused: { type: "run_end", outcome: "failed", error: { kind: "provider", message: "Refused" } },
};

interface OpenTask {
  readonly task: TaskRecord;
  readonly cancel: AbortController;
  /** What the host has said about it. */
  readonly notices: string[];
  presentation?: Presentation;
}

/** The tasks of one account. Each is a message to the host, whose address names it as `replyTo`. */
export class Tasks implements Presenter {
  readonly #open = new Map<string, OpenTask>();
  /** Oldest first. */
  readonly #finished = new Map<string, { readonly task: TaskRecord; readonly chars: number }>();
  #finishedChars = 0;
  /** Missing while no new task is accepted. */
  intake: Intake | undefined;

  all(): TaskRecord[] {
    return [...this.#finished.values(), ...this.#open.values()].map(({ task }) => task);
  }

  get(id: string): TaskRecord {
    if (!id) throw new RequestMalformedError("The request needs the id of a task.");
    const found = this.#open.get(id) ?? this.#finished.get(id);
    if (!found) throw new TaskNotFoundError("There is no such task, or it has been forgotten.");
    return found.task;
  }

  /** Opens a task. The host hears of it only after this turn, so that a stream can miss nothing. */
  create(text: string, contextId: string = randomUUID()): TaskRecord {
    const { intake } = this;
    if (!intake) throw new UnsupportedOperationError("The server is shutting down.");
    if (this.#open.size >= MAX_OPEN_TASKS) {
      throw new UnsupportedOperationError(`${MAX_OPEN_TASKS} tasks are open. Try again later.`);
    }
    const task = new TaskRecord(contextId, (ended) => this.#retire(ended));
    const open: OpenTask = { task, cancel: new AbortController(), notices: [] };
    this.#open.set(task.id, open);

    const message: InboundMessage = {
      type: "message",
      id: task.id,
      address: { chat: contextId, isGroup: false, replyTo: task.id },
      user: USER,
      text,
      addressed: true,
      tracker: { signal: open.cancel.signal, onNoRun: (fate) => this.#endUnrun(open, fate) },
    };
    Promise.resolve(message)
      .then((inbound) => intake.receive(inbound))
      .catch(() => this.#endUnrun(open, "refused"));
    return task;
  }

  reply(task: TaskRecord, reply: string | readonly Reply[]): void {
    this.#open.get(task.id)?.presentation?.reply(reply);
  }

  cancel(task: TaskRecord): void {
    this.#open.get(task.id)?.cancel.abort();
  }

  async present(run: PresentedRun, { replyTo = "" }: Address): Promise<void> {
    const open = this.#open.get(replyTo);
    if (!open) throw new Error("An A2A server can only answer a task that a client has sent.");
    open.presentation = new Presentation(run, open.task);
    try {
      await open.presentation.show();
    } catch (error) {
      open.cancel.abort();
      this.#end(open.task, ENDINGS.refused, "");
      throw error;
    }
  }

  async say(lines: readonly Line[], { replyTo = "" }: Address): Promise<void> {
    const open = this.#open.get(replyTo);
    if (!open || open.presentation) return;
    const text = plainText(lines);
    open.notices.push(text);
    open.task.advance(open.task.state, [], { state: TaskState.TASK_STATE_SUBMITTED, text });
  }

  #endUnrun({ task, notices }: OpenTask, fate: Fate): void {
    const said = { handled: notices.join("\n"), refused: notices.at(-1) ?? "", dropped: "" };
    this.#end(task, ENDINGS[fate], said[fate]);
  }

  /** Ends a task as if its run had said `text`: the answer if it completed, or else the reason. */
  #end(task: TaskRecord, end: EventOf<"run_end">, text: string): void {
    if (task.ended) return;
    const events: AgentEvent[] = text ? [{ type: "text_delta", text, segment: "0" }, end] : [end];
    const state = events.reduce((before, event) => reduce(before, event, 0), task.state);
    const completed = end.outcome === "completed";
    if (completed) task.writeAnswer(text, true);
    task.advance(state, events, { state: FINAL_STATES[end.outcome], text: completed ? "" : text });
  }

  #retire(task: TaskRecord): void {
    const chars = task.measure();
    this.#open.delete(task.id);
    for (const [id, oldest] of this.#finished) {
      const fits = this.#finishedChars + chars <= MAX_FINISHED_CHARS;
      if (fits && this.#finished.size < MAX_FINISHED_TASKS) break;
      this.#finished.delete(id);
      this.#finishedChars -= oldest.chars;
    }
    this.#finished.set(task.id, { task, chars });
    this.#finishedChars += chars;
  }
}
