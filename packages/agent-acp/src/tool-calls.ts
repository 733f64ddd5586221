import type { AgentEvent } from "@underway/core";
import { type Call, changesMade, commandOf, describe, KINDS, merge, newCall } from "./call.ts";
import type { Proposal } from "./proposal.ts";
import type { ToolUpdate } from "./updates.ts";

/** The tool calls of one turn, by the agent's ids. */
export class ToolCalls {
  readonly #calls = new Map<string, Call>();
  readonly #emit: (event: AgentEvent) => void;
  readonly #cwd: string;
  #count = 0;

  constructor(emit: (event: AgentEvent) => void, cwd: string) {
    this.#emit = emit;
    this.#cwd = cwd;
  }

  /** Takes a `tool_call`. An id that is used again after its call has ended is a new call. */
  start(update: ToolUpdate): void {
    this.#apply(this.#open(update.toolCallId), update);
  }

  update(update: ToolUpdate): void {
    if (!this.#calls.get(update.toolCallId)?.hasEnded) this.start(update);
  }

  /** Shows the call of a permission request, and gives all that is known of it. */
  propose(update: ToolUpdate): Proposal {
    const call = this.#open(update.toolCallId);
    this.#apply(call, { ...update, status: "pending" });
    call.proposed = call.diffs;
    return {
      callId: call.callId,
      toolName: call.name ?? call.kind,
      risk: KINDS.get(call.kind)?.risk ?? "high",
      ...describe(call, { action: call.title, details: call.text }),
      kind: call.kind,
      title: call.title,
      text: call.text,
      diffs: call.diffs,
      inputs: [...call.inputs],
      paths: [...call.touched],
    };
  }

  /** Resolves once the agent has said more of a call. */
  nextUpdate(toolCallId: string): Promise<void> {
    return new Promise((resolve) => (this.#open(toolCallId).onUpdate = resolve));
  }

  /** A refused call is over, though its agent will go on to report it as failed. */
  markRefused(toolCallId: string): void {
    const call = this.#calls.get(toolCallId);
    if (call) call.hasEnded = true;
  }

  /** Ends the calls that a cancelled prompt has left open. */
  cancelAll(): void {
    for (const call of this.#calls.values()) {
      if (call.hasEnded) continue;
      call.hasEnded = true;
      this.#emit({ type: "tool_execution_end", callId: call.callId, status: "cancelled" });
    }
  }

  #open(toolCallId: string): Call {
    const known = this.#calls.get(toolCallId);
    if (known && !known.hasEnded) return known;
    const call = newCall(`call-${++this.#count}`);
    this.#calls.set(toolCallId, call);
    return call;
  }

  #apply(call: Call, update: ToolUpdate): void {
    merge(call, update);
    call.onUpdate?.();
    const { callId, title, text, unshown } = call;
    this.#emit({
      type: "tool_execution_start",
      callId,
      toolName: call.name ?? call.kind,
      title,
      stage: KINDS.get(call.kind)?.stage,
      args: describe(call).args,
      pending: !call.isRunning,
    });

    if (update.status === "completed") {
      const result = text || call.diff || call.rawOutput;
      const did = { command: commandOf(call), changes: changesMade(call, this.#cwd) };
      this.#emit({ type: "tool_execution_end", callId, status: "success", result, ...did });
    } else if (update.status === "failed") {
      const error = text || textOf(call.rawOutput);
      const command = commandOf(call);
      this.#emit({ type: "tool_execution_end", callId, status: "failed", error, command });
    } else if (call.isRunning && unshown !== "") {
      call.shownText = text;
      call.unshown = "";
      this.#emit({ type: "tool_execution_update", callId, output: unshown });
    }
  }
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value);
}
