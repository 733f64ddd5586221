import { asyncScheduler, type SchedulerLike } from "rxjs";
import type { EventOf, PolicyDecision } from "../events.ts";
import { toFailure } from "../failure.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import { resolveSettings } from "../settings-schema.ts";
import { hasFailed, isActive } from "../state/queries.ts";
import { keepRecent } from "../state/recent.ts";
import type { ToolExecutionInfo } from "../state/state.ts";
import type { Strings } from "../strings.ts";
import type { Line } from "../view/parts.ts";
import { SUCCESS_FADE_MS } from "../view/status.ts";
import { compactCard, expandedCard } from "../view/tool-cards.ts";
import { callSafely } from "./callbacks.ts";
import { Execution, type Move } from "./execution.ts";
import type { ManagerOptions } from "./options.ts";

/**
 * What a `ToolExecutionManager` calls. A callback may call the manager, and one that throws is
 * logged.
 */
export interface ToolExecutionCallbacks {
  /** A call was created. */
  onExecutionStart?(info: ToolExecutionInfo): unknown;
  /** A call changed in any way other than by ending. */
  onExecutionUpdate?(info: ToolExecutionInfo): unknown;
  /** A call ended, however it did. */
  onExecutionComplete?(info: ToolExecutionInfo): unknown;
  /** A call waits for `confirm` or `cancel`, because of this decision. */
  onConfirmationRequired?(info: ToolExecutionInfo, decision: PolicyDecision): unknown;
}

/** A call for `ToolExecutionManager.create` to track. Without a `policy` it starts as pending. */
export interface ToolCall extends Pick<
  ToolExecutionInfo,
  "toolName" | "args" | "title" | "stage" | "policy"
> {
  /** Your own id for the call. By default one is made. */
  readonly callId?: string;
}

type Progress = Pick<EventOf<"tool_execution_update">, "message" | "progress" | "total" | "output">;

/**
 * Tracks tool calls through approval to their end. Use it to draw tool cards in an interface of
 * your own. Each method that changes a call returns its new immutable record, or throws and changes
 * nothing if the call's status does not allow it.
 */
export class ToolExecutionManager {
  readonly #scheduler: SchedulerLike;
  readonly #logger: Logger;
  readonly #strings: Strings;
  readonly #active = new Map<string, Execution>();
  #history: readonly Execution[] = [];
  /** Failures are also kept here, so that later successes cannot push them out of `visible`. */
  #undismissed: readonly Execution[] = [];
  #callbacks: ToolExecutionCallbacks;
  #created = 0;

  constructor(callbacks: ToolExecutionCallbacks = {}, options: ManagerOptions = {}) {
    const { scheduler = asyncScheduler, logger = consoleLogger, ...wording } = options;
    this.#callbacks = callbacks;
    this.#scheduler = scheduler;
    this.#logger = logger;
    this.#strings = resolveSettings(wording).strings;
  }

  /** Replaces all of the callbacks. */
  setCallbacks(callbacks: ToolExecutionCallbacks): void {
    this.#callbacks = callbacks;
  }

  /** Begins to track a call, and applies its `policy`. Throws if its `callId` is in use. */
  create({ callId = this.#freeId(), policy, ...call }: ToolCall): ToolExecutionInfo {
    if (this.#find(callId)) throw new Error(`Cannot create execution "${callId}": it exists.`);
    const now = this.#scheduler.now();
    const start = { ...call, type: "tool_execution_start", callId } as const;
    const execution = new Execution(this.#created++, start, now);
    // Before any callback runs, so that none can start the call ahead of its policy.
    if (policy) execution.decide(policy, now);
    this.#active.set(callId, execution);
    return this.#announce(execution, "onExecutionStart");
  }

  /** Applies a policy's decision to a pending call: it executes, awaits confirmation or is blocked. */
  decide(callId: string, policy: PolicyDecision): ToolExecutionInfo {
    return this.#move(callId, "decide", (it, now) => it.decide(policy, now));
  }

  /** Lets a pending call execute with no policy. */
  start(callId: string): ToolExecutionInfo {
    return this.#move(callId, "start", (it, now) =>
      it.apply({ type: "tool_execution_update", callId }, now),
    );
  }

  /** Records an executing call's progress. `output` is appended to the output so far. */
  update(callId: string, { message, progress, total, output }: Progress): ToolExecutionInfo {
    return this.#move(callId, "update", (it, now) =>
      it.apply({ type: "tool_execution_update", callId, message, progress, total, output }, now),
    );
  }

  /** Lets a call that awaits confirmation execute. */
  confirm(callId: string): ToolExecutionInfo {
    return this.#move(callId, "confirm", (it, now) =>
      it.apply({ type: "approval_resolved", callId, decision: "allow" }, now),
    );
  }

  /** Ends a call that has not finished, which is also how a confirmation is denied. */
  cancel(callId: string): ToolExecutionInfo {
    return this.#move(callId, "cancel", (it, now) =>
      it.apply({ type: "tool_execution_end", callId, status: "cancelled" }, now),
    );
  }

  /** Ends an executing call: as failed if there is an `error`, and otherwise as a success. */
  complete(
    callId: string,
    outcome: { readonly result?: unknown; readonly error?: unknown } = {},
  ): ToolExecutionInfo {
    const { result } = outcome;
    const error = (outcome.error ?? undefined) === undefined ? undefined : toFailure(outcome.error);
    return this.#move(callId, "complete", (it, now) =>
      it.apply({ type: "tool_execution_end", callId, result, error }, now),
    );
  }

  /** Takes a finished call out of what is visible. It stays in the history. */
  dismiss(callId: string): ToolExecutionInfo {
    return this.#move(callId, "dismiss", (execution) => {
      execution.dismiss();
      this.#undismissed = this.#undismissed.filter((it) => it !== execution);
      this.#use(execution);
    });
  }

  /**
   * A call's latest record, unless the history has dropped it. This keeps it in the history longer.
   */
  get(callId: string): ToolExecutionInfo | undefined {
    const execution = this.#find(callId);
    if (execution) this.#use(execution);
    return execution?.info;
  }

  /** Every call that has not finished, oldest first. */
  active(): ToolExecutionInfo[] {
    return inOrder(this.#active.values());
  }

  /** The 100 finished calls that were most recently used, oldest first. */
  history(): ToolExecutionInfo[] {
    return inOrder(this.#history);
  }

  /** What to show now: active calls, failures until dismissed, and other endings for 3 s. */
  visible(): ToolExecutionInfo[] {
    const fadedUpTo = this.#scheduler.now() - SUCCESS_FADE_MS;
    const fresh = this.#history.filter(
      ({ info }) => !info.dismissed && (info.endedAt ?? 0) > fadedUpTo,
    );
    return inOrder(new Set([...this.#active.values(), ...this.#undismissed, ...fresh]));
  }

  /** A record in one line: its state, name, risk and shortened parameters. */
  compactCard(info: ToolExecutionInfo): Line {
    return compactCard(info, this.#strings);
  }

  /** A record in full: its parameters, the policy's decision and checks, and the error. */
  expandedCard(info: ToolExecutionInfo): Line[] {
    return expandedCard(info, this.#strings);
  }

  #move(
    callId: string,
    move: Move,
    change: (execution: Execution, now: number) => void,
  ): ToolExecutionInfo {
    const execution = this.#find(callId);
    if (!execution) {
      throw new Error(`Cannot ${move} execution "${callId}": it is unknown, or was forgotten.`);
    }
    execution.check(move);
    change(execution, this.#scheduler.now());
    return this.#announce(execution, "onExecutionUpdate");
  }

  /** Moves a finished call to the history, and only then runs the callbacks. */
  #announce(
    execution: Execution,
    callback: "onExecutionStart" | "onExecutionUpdate",
  ): ToolExecutionInfo {
    const { info } = execution;
    const ended = !isActive(info) && this.#active.delete(info.callId);
    if (ended) this.#history = keepRecent(this.#history, [execution]);
    if (ended && hasFailed(info)) this.#undismissed = keepRecent(this.#undismissed, [execution]);

    if (!ended || callback === "onExecutionStart") this.#notify(callback, info);
    if (ended) this.#notify("onExecutionComplete", info);
    const { status, policy } = execution.info;
    if (status === "confirming" && policy && execution.info === info) {
      callSafely(this.#logger, "onConfirmationRequired", () =>
        this.#callbacks.onConfirmationRequired?.(info, policy),
      );
    }
    return execution.info;
  }

  #notify(
    name: Exclude<keyof ToolExecutionCallbacks, "onConfirmationRequired">,
    info: ToolExecutionInfo,
  ): void {
    callSafely(this.#logger, name, () => this.#callbacks[name]?.(info));
  }

  #use(execution: Execution): void {
    if (this.#history.includes(execution)) this.#history = keepRecent(this.#history, [execution]);
  }

  #find(callId: string): Execution | undefined {
    const matches = (it: Execution): boolean => it.info.callId === callId;
    return (
      this.#active.get(callId) ?? this.#history.find(matches) ?? this.#undismissed.find(matches)
    );
  }

  #freeId(): string {
    let number = this.#created + 1;
    while (this.#find(`call-${number}`)) number += 1;
    return `call-${number}`;
  }
}

function inOrder(executions: Iterable<Execution>): ToolExecutionInfo[] {
  return [...executions].toSorted((a, b) => a.order - b.order).map((it) => it.info);
}
