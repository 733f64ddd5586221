import {
  asyncScheduler,
  BehaviorSubject,
  distinctUntilChanged,
  filter,
  map,
  type Observable,
  ReplaySubject,
  type SchedulerLike,
} from "rxjs";
import type { AgentEvent, Stage } from "../events.ts";
import { toFailure } from "../failure.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import { heartbeat } from "../operators/heartbeat.ts";
import type { ProgressOptions, Settings } from "../settings.ts";
import { resolveSettings } from "../settings-schema.ts";
import { isActive, toolsOf } from "../state/queries.ts";
import { reduce } from "../state/reduce.ts";
import { initialState, type RunState, type ToolExecutionInfo } from "../state/state.ts";
import { lastHeartbeatAt } from "../view/clock.ts";
import { stringify } from "../view/format.ts";
import { MAX_LINE_CHARS } from "../view/limits.ts";
import { durationOf, failureLine, ICONS, resultPreview } from "../view/tool-cards.ts";
import { labelTool } from "../view/tool-label.ts";
import { callSafely } from "./callbacks.ts";
import type { ManagerOptions } from "./options.ts";

/** One line of progress, worded and ready to show. */
export interface ProgressMessage {
  /** What happened: a tool call started, was updated, completed or failed, or reasoning began. */
  readonly type: "start" | "update" | "complete" | "error" | "thinking";
  /** The kind of work. */
  readonly stage: Stage;
  /** The line to show, such as "🔍 Searching…". */
  readonly message: string;
  /** A second line, such as the query, the tool's own update or a preview of its result. */
  readonly detail?: string;
  /** The tool that it is about. It is missing for `thinking`. */
  readonly toolName?: string;
}

/**
 * What a `ProgressFeedbackManager` calls. One that throws or rejects is logged, and the task goes
 * on.
 */
export interface ProgressCallbacks {
  /** There is a line to show. At the level `minimal` it is called only for errors. */
  onProgress?(message: ProgressMessage): unknown;
  /** A tool call has started. */
  onStreamStart?(toolName: string, args: unknown): unknown;
  /** A tool call has ended. */
  onStreamEnd?(toolName: string, result: unknown, isError: boolean): unknown;
  /**
   * The task is taking long: called after `longTaskThresholdMs`, then every `heartbeatIntervalMs`.
   */
  onHeartbeat?(elapsedMs: number, stage: Stage): unknown;
}

/**
 * Progress for an agent that is built on callbacks. Tell it what happens, then either show
 * `events$` in a channel or take the worded messages from `setCallbacks`.
 */
export class ProgressFeedbackManager {
  readonly #settings: Settings;
  readonly #scheduler: SchedulerLike;
  readonly #logger: Logger;
  #callbacks: ProgressCallbacks = {};
  #events = new ReplaySubject<AgentEvent>();
  #task: BehaviorSubject<RunState> | undefined;
  #calls = 0;

  constructor(progress: ProgressOptions = {}, options: ManagerOptions = {}) {
    const { locale, strings } = options;
    this.#settings = resolveSettings({ progress, locale, strings });
    this.#scheduler = options.scheduler ?? asyncScheduler;
    this.#logger = options.logger ?? consoleLogger;
  }

  /** The events of the running task from its start or, between tasks, those of the next one. */
  get events$(): Observable<AgentEvent> {
    return this.#events.asObservable();
  }

  /** Replaces all of the callbacks. */
  setCallbacks(callbacks: ProgressCallbacks): void {
    this.#callbacks = callbacks;
  }

  /**
   * Starts a task, and ends any that is still running. The `on…` methods start one if there is
   * none.
   */
  startTask(): void {
    this.endTask();
    this.#running();
  }

  /** Call it when the model reasons, with or without the text. */
  onThinking(text = ""): void {
    const began = this.#running().value.reasoningSince === undefined;
    this.#emit({ type: "thinking_delta", text });
    const { progress, strings } = this.#settings;
    if (began && progress.showThinking) {
      this.#report({ type: "thinking", stage: "thinking", message: strings.thinking });
    }
  }

  /** Adds to the answer, for an agent that wants the channel to deliver it too. */
  onText(text: string): void {
    this.#emit({ type: "text_delta", text });
  }

  /** Call it when a tool begins to run. */
  onToolStart(toolName: string, args?: unknown): void {
    this.#emit({ type: "tool_execution_start", callId: `call-${++this.#calls}`, toolName, args });
    const { stage, text: message, detail } = labelTool({ toolName, args }, this.#settings);
    if (message) this.#report({ type: "start", stage, message, detail, toolName });
    this.#call("onStreamStart", (it) => it.onStreamStart?.(toolName, args));
  }

  /** Reports a tool's progress. If several calls of it are running, the oldest is updated. */
  onToolUpdate(toolName: string, partial: unknown): void {
    const tool = this.#openCall(toolName);
    const detail = stringify(partial);
    this.#emit({ type: "tool_execution_update", callId: tool.callId, message: detail });
    if (!this.#settings.progress.streamToolProgress) return;
    const { stage, text: message } = labelTool(tool, this.#settings);
    if (message) this.#report({ type: "update", stage, message, detail, toolName });
  }

  /** Reports a tool's result or error. If several calls of it are running, the oldest is ended. */
  onToolEnd(toolName: string, result?: unknown, isError = false): void {
    const open = this.#openCall(toolName);
    const { callId } = open;
    const error = result instanceof Error ? result.message : undefined;
    const status = isError ? "failed" : "success";
    const state = this.#emit({ type: "tool_execution_end", callId, status, result, error });
    const tool = toolsOf(state).findLast((it) => it.callId === callId) ?? open;
    const { stage, text } = labelTool(tool, this.#settings);
    const { progress, strings } = this.#settings;
    if (isError) {
      this.#report({
        type: "error",
        stage,
        message: failureLine(tool, this.#settings).text,
        toolName,
      });
    } else if (text) {
      const message = `${ICONS.success} ${toolName}${durationOf(tool, strings)}`;
      const detail = progress.level === "verbose" ? resultPreview(tool, MAX_LINE_CHARS) : undefined;
      this.#report({ type: "complete", stage, message, detail, toolName });
    }
    this.#call("onStreamEnd", (it) => it.onStreamEnd?.(toolName, result, isError));
  }

  /** Ends the task, as failed if there is an `error`, and stops its heartbeat. */
  endTask(error?: unknown): void {
    if (!this.#task) return;
    const [task, events] = [this.#task, this.#events];
    const silent = !task.value.entries.some((entry) => entry.kind === "text");
    this.#emit(
      error === undefined
        ? { type: "run_end", outcome: "completed", silent }
        : { type: "run_end", outcome: "failed", error: toFailure(error) },
    );
    this.#task = undefined;
    this.#events = new ReplaySubject();
    task.complete();
    events.complete();
  }

  #running(): BehaviorSubject<RunState> {
    if (this.#task) return this.#task;
    const { progress } = this.#settings;
    const task = new BehaviorSubject(initialState("task", this.#scheduler.now()));
    this.#task = task;
    this.#events.next({ type: "run_start" });
    task
      .pipe(
        heartbeat(progress, this.#scheduler),
        map((state) => lastHeartbeatAt(state, progress, this.#scheduler.now())),
        distinctUntilChanged(),
        filter((beat) => beat !== undefined),
      )
      .subscribe((beat) => {
        const elapsedMs = beat - task.value.startedAt;
        this.#call("onHeartbeat", (it) => it.onHeartbeat?.(elapsedMs, this.#stage(task.value)));
      });
    return task;
  }

  #stage(state: RunState): Stage {
    const tool = toolsOf(state).findLast(isActive);
    if (tool) return labelTool(tool, this.#settings).stage;
    return state.reasoningSince === undefined ? "idle" : "thinking";
  }

  #emit(event: AgentEvent): RunState {
    const task = this.#running();
    task.next(reduce(task.value, event, this.#scheduler.now()));
    this.#events.next(event);
    return task.value;
  }

  /** The oldest running call of this tool, which is started if there is none. */
  #openCall(toolName: string): ToolExecutionInfo {
    const open = toolsOf(this.#running().value).find(
      (it) => it.toolName === toolName && isActive(it),
    );
    if (open) return open;
    this.#emit({ type: "tool_execution_start", callId: `call-${++this.#calls}`, toolName });
    return this.#openCall(toolName);
  }

  #report(message: ProgressMessage): void {
    if (this.#settings.progress.level === "minimal" && message.type !== "error") return;
    this.#call("onProgress", (it) => it.onProgress?.(message));
  }

  #call(name: keyof ProgressCallbacks, call: (callbacks: ProgressCallbacks) => unknown): void {
    callSafely(this.#logger, name, () => call(this.#callbacks));
  }
}
