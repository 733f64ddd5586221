import type { AgentEvent } from "@underway/core";
import { shorten } from "@underway/core/internal";
import type { Call } from "@underway/simulator";
import type { Pane } from "./pane.ts";
import type { Lane, Moment } from "./protocol.ts";

const MAX_LANE_MOMENTS = 400;
const MAX_DETAIL_CHARS = 40;

/** One run's events, beside the calls that each platform has had for it. */
export class Timeline {
  readonly #startedAt = Date.now();
  readonly #panes: readonly Pane[];
  readonly #runId: string;
  readonly #events: Moment[] = [];
  #total = 0;
  #failed = 0;

  constructor(panes: readonly Pane[], runId = "") {
    this.#panes = panes;
    this.#runId = runId;
  }

  add(event: AgentEvent): void {
    const failed =
      (event.type === "tool_execution_end" && event.status === "failed") ||
      (event.type === "run_end" && event.outcome === "failed");
    const detail = shorten(detailOf(event) ?? "", MAX_DETAIL_CHARS) || undefined;
    this.#events.push({ at: Date.now() - this.#startedAt, name: event.type, detail, failed });
    if (this.#events.length > MAX_LANE_MOMENTS) this.#events.shift();
    this.#total += 1;
    if (failed) this.#failed += 1;
  }

  lanes(): Lane[] {
    const platforms = this.#panes.map((pane): Lane => {
      const calls = pane.calls.callsOf(this.#runId).map((call) => this.#momentOf(call));
      return {
        id: pane.platform,
        moments: calls.slice(-MAX_LANE_MOMENTS),
        total: calls.length,
        failed: calls.filter((call) => call.failed).length,
      };
    });
    const agent = { moments: this.#events, total: this.#total, failed: this.#failed };
    return [{ id: "agent", ...agent }, ...platforms];
  }

  #momentOf({ at, method, status, error, injected }: Call): Moment {
    const failed = injected !== undefined || error !== undefined || status >= 400;
    const cause = status >= 400 ? String(status) : (injected ?? error);
    return { at: at - this.#startedAt, name: method, detail: cause, failed };
  }
}

/** Never an id: no chat shows those, so the exit gate leaves them alone. */
function detailOf(event: AgentEvent): string | undefined {
  switch (event.type) {
    case "tool_execution_start":
    case "approval_request":
      return event.toolName;
    case "tool_execution_end":
    case "subagent_end":
      return event.status;
    case "approval_resolved":
      return event.decision;
    case "subagent_start":
    case "file":
      return event.name;
    case "run_end":
      return event.outcome;
    default:
      return undefined;
  }
}
