import { type AgentEvent, isAllowed } from "@underway/core";
import { findCall } from "@underway/core/internal";
import { isActive, type RunState, toolsOf } from "@underway/core/state";

/** The calls that may have changed something that the last checkpoint does not know of. */
export class CallsInDoubt {
  readonly #begun = new Set<string>();
  readonly #repeatable: Set<string>;

  constructor(repeatable: readonly string[] = []) {
    this.#repeatable = new Set(repeatable);
  }

  get isEmpty(): boolean {
    return this.#begun.size === 0;
  }

  get repeatable(): string[] {
    return [...this.#repeatable];
  }

  has(callId: string): boolean {
    return this.#begun.has(callId);
  }

  /** Takes an event that `state` already holds, and says whether the calls in doubt have changed. */
  note(event: AgentEvent, state: RunState): boolean {
    switch (event.type) {
      case "tool_execution_start":
        if (event.repeatable) {
          this.#repeatable.add(event.callId);
          return this.#begun.delete(event.callId);
        }
        if (event.repeatable === false) this.#repeatable.delete(event.callId);
        return !event.pending && event.policy?.action !== "block" && this.begin(event.callId);
      case "tool_execution_update":
        return this.begin(event.callId);
      case "tool_execution_end":
        return (
          (event.status ?? "success") === "success" && !event.error && this.begin(event.callId)
        );
      case "approval_request": {
        const call = findCall(state, event.callId)?.entry;
        const hasRun = isAllowed(call?.decision) || call?.output !== undefined;
        return !hasRun && this.#begun.delete(event.callId);
      }
      default:
        return false;
    }
  }

  /** Says whether this puts the call in doubt. */
  begin(callId: string): boolean {
    if (this.#repeatable.has(callId) || this.#begun.has(callId)) return false;
    this.#begun.add(callId);
    return true;
  }

  /** Forgets the calls that have ended. */
  settle(state: RunState): void {
    for (const call of toolsOf(state)) {
      if (isActive(call)) continue;
      this.#begun.delete(call.callId);
      this.#repeatable.delete(call.callId);
    }
  }
}
