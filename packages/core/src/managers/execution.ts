import type { AgentEvent, PolicyDecision } from "../events.ts";
import { mark, reduce } from "../state/reduce.ts";
import {
  initialState,
  type RunState,
  type ToolExecutionInfo,
  type ToolStatus,
} from "../state/state.ts";
import { frozenCopy } from "./frozen.ts";

/** The statuses that allow each move. The reducer skips a wrong move, but a manager throws. */
const POSSIBLE_FROM = {
  decide: ["pending"],
  start: ["pending"],
  update: ["executing"],
  confirm: ["confirming"],
  cancel: ["pending", "confirming", "executing"],
  complete: ["executing"],
  dismiss: ["success", "failed", "cancelled", "blocked"],
} as const satisfies Record<string, readonly ToolStatus[]>;

export type Move = keyof typeof POSSIBLE_FROM;

/** One call, with a `RunState` of its own, so that dropping the call frees all of its state. */
export class Execution {
  /** Its place among the calls of its manager, by creation. */
  readonly order: number;
  #state: RunState;

  constructor(order: number, start: AgentEvent & { type: "tool_execution_start" }, now: number) {
    this.order = order;
    this.#state = initialState(start.callId, now);
    this.apply({ ...start, pending: true }, now);
  }

  get info(): ToolExecutionInfo {
    return Object.freeze(this.#state.entries[0] as ToolExecutionInfo);
  }

  /** Throws unless the move is possible now. */
  check(move: Move): void {
    const { callId, status } = this.info;
    const possible: readonly ToolStatus[] = POSSIBLE_FROM[move];
    if (possible.includes(status)) return;
    const alternatives = new Intl.ListFormat("en-GB", { type: "disjunction" });
    throw new Error(
      `Cannot ${move} execution "${callId}": its status is ${status}, and must be ${alternatives.format(possible)}.`,
    );
  }

  apply(event: AgentEvent, now: number): void {
    this.#state = reduce(this.#state, frozenCopy(event), now);
  }

  decide(policy: PolicyDecision, now: number): void {
    const { callId, toolName } = this.info;
    const { action, ...grounds } = policy;
    const pending = action !== "allow";
    this.apply({ type: "tool_execution_start", callId, toolName, policy, pending }, now);
    if (action === "confirm") {
      this.apply({ ...grounds, type: "approval_request", callId, toolName }, now);
    } else if (action === "block") {
      this.apply({ type: "tool_execution_end", callId, status: "blocked" }, now);
    }
  }

  dismiss(): void {
    this.#state = mark(this.#state, 0, { dismissed: true });
  }
}
