import { TaskState } from "@a2a-js/sdk";
import type { AgentEvent, Outcome, RunState } from "@underway/core";
import { answerOf, eventsBetween } from "@underway/core/state";
import type { PresentedRun } from "@underway/delivery/channel";
import type { Reply } from "./extension.ts";
import { Prompts } from "./prompts.ts";
import { endingText, statusText } from "./render.ts";
import type { TaskRecord } from "./task.ts";

export const FINAL_STATES: Readonly<Record<Outcome, TaskState>> = {
  completed: TaskState.TASK_STATE_COMPLETED,
  failed: TaskState.TASK_STATE_FAILED,
  interrupted: TaskState.TASK_STATE_FAILED,
  stopped: TaskState.TASK_STATE_CANCELED,
};

const WORKING = TaskState.TASK_STATE_WORKING;

/** What is worth a status even when it comes together with a tool's end. */
const NEWS: ReadonlySet<AgentEvent["type"]> = new Set([
  "tool_execution_start",
  "thinking_delta",
  "agent_update",
  "plan_update",
  "subagent_start",
] as const);

/** Shows one run as one task. */
export class Presentation {
  readonly #run: PresentedRun;
  readonly #task: TaskRecord;
  readonly #prompts: Prompts;
  #latest: RunState;
  /** The prompt that the task is `input-required` for. */
  #asking: number | undefined;
  /** Acting on the run can bring a new state at once, which must wait until the act is done. */
  #acting = false;
  #lastStatus = "";
  #sentStatus = "";

  constructor(run: PresentedRun, task: TaskRecord) {
    this.#run = run;
    this.#task = task;
    this.#prompts = new Prompts(run);
    this.#latest = task.state;
  }

  /** Resolves when the task has its final state. */
  show(): Promise<void> {
    const { progress, strings } = this.#run.settings;
    const text = progress.initialMessage ?? strings.processing;
    this.#task.advance(this.#latest, [], { state: WORKING, text });
    return this.#run.state$.forEach((state) => {
      this.#latest = state;
      if (!this.#acting) this.#act(() => {});
    });
  }

  /** Acts on a reply. The task then works on, or asks again. */
  reply(reply: string | readonly Reply[]): void {
    const asking = this.#asking;
    this.#act(() => {
      if (typeof reply !== "string") for (const it of reply) this.#prompts.take(this.#latest, it);
      else if (asking !== undefined) this.#prompts.type(this.#latest, asking, reply);
      this.#asking = undefined;
    });
  }

  #act(action: () => void): void {
    this.#acting = true;
    try {
      action();
      this.#prompts.flush(this.#latest);
    } finally {
      this.#acting = false;
    }
    this.#publish();
  }

  #publish(): void {
    const [state, task, { settings }] = [this.#latest, this.#task, this.#run];
    const [prompt] = this.#prompts.open(state);
    // No stream is open while the task waits, so what happens meanwhile goes with the next update.
    if (task.ended || (prompt !== undefined && prompt === this.#asking)) return;
    this.#asking = prompt;

    const events = eventsBetween(task.state, state);
    if (state.end || settings.streamMode === "partial" || settings.streamMode === "block") {
      task.writeAnswer(answerOf(state), state.end !== undefined);
    }
    for (const event of events) if (event.type === "file") task.addFile(event);

    if (state.end) {
      const text = endingText(state, settings);
      task.advance(state, events, { state: FINAL_STATES[state.end.outcome], text });
    } else if (prompt === undefined) {
      const resumes = task.status.state !== WORKING;
      if (resumes) this.#lastStatus = this.#sentStatus = "";
      const text = resumes ? undefined : this.#news(state, events);
      task.advance(state, events, resumes || text ? { state: WORKING, text } : undefined);
    } else {
      const text = this.#prompts.textOf(state, prompt);
      task.advance(state, events, { state: TaskState.TASK_STATE_INPUT_REQUIRED, text });
    }
  }

  /** The status, if it has changed for some other reason than a tool's end. */
  #news(state: RunState, events: readonly AgentEvent[]): string | undefined {
    const text = statusText(state, this.#run.settings);
    const changed = text !== this.#lastStatus;
    this.#lastStatus = text;
    const isNews =
      events.some(({ type }) => NEWS.has(type)) ||
      (changed && !events.some(({ type }) => type === "tool_execution_end"));
    if (!isNews || text === "" || text === this.#sentStatus) return undefined;
    this.#sentStatus = text;
    return text;
  }
}
