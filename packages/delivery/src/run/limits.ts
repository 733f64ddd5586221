import type { AgentEvent, RunState } from "@underway/core";

const MAX_EVENTS = 500_000;
const MAX_ANSWER_CHARS = 250_000;
/** Passages, tool calls, prompts, files and sub-agents, together. */
const MAX_ENTRIES = 10_000;
export const MAX_FILE_BYTES = 50_000_000;

/** Keeps one run from using up the process, or from writing to its chat for hours. */
export class RunLimits {
  #events = 0;
  #chars = 0;
  #fileBytes = 0;

  /** Counts an event, and names the limit that it would pass, if any. */
  admit(event: AgentEvent, state: RunState): string | undefined {
    if (event.type === "run_end" && event.agentId === undefined) return undefined;
    if (++this.#events > MAX_EVENTS) return `${MAX_EVENTS} events`;
    if (state.entries.length + state.agents.length >= MAX_ENTRIES) {
      return `${MAX_ENTRIES} passages, tool calls and sub-agents`;
    }
    if (event.type === "file") {
      this.#fileBytes += Buffer.byteLength(event.data ?? "", "base64");
      if (this.#fileBytes > MAX_FILE_BYTES) return `${MAX_FILE_BYTES} bytes of files`;
    }
    return this.#passesAnswerSize(event, state)
      ? `${MAX_ANSWER_CHARS} characters of answer`
      : undefined;
  }

  #passesAnswerSize(event: AgentEvent, state: RunState): boolean {
    if (event.agentId !== undefined) return false;
    if (event.type === "text_delta") this.#chars += event.text.length;
    if (event.type === "text_replace") {
      const { segment } = event;
      const replaced = (key: number, name: string | undefined): boolean =>
        segment === undefined ? key === state.openPassage : name === segment;
      this.#chars = state.entries.reduce(
        (sum, it, key) =>
          sum + (it.kind === "text" && !replaced(key, it.segment) ? it.text.length : 0),
        event.text.length,
      );
    }
    return this.#chars > MAX_ANSWER_CHARS;
  }
}
