import type { RunState, ToolExecutionInfo } from "@underway/core";
import { hasFailed, isActive, toolsOf } from "@underway/core/state";

const FADE_MS = 3000;

/** The tool calls on screen. A success fades, and a failure stays, even into later runs. */
export class Cards {
  readonly #shown = new Map<string, ToolExecutionInfo>();
  /** The calls of the latest run that have been seen to end, and so must not come back. */
  readonly #ended = new Set<string>();
  readonly #onFade: () => void;

  constructor(onFade: () => void) {
    this.#onFade = onFade;
  }

  get tools(): ToolExecutionInfo[] {
    return [...this.#shown.values()];
  }

  update(state: RunState): void {
    for (const tool of toolsOf(state)) {
      const key = `${state.runId}/${tool.callId}`;
      if (this.#ended.has(key)) continue;
      this.#shown.set(key, tool);
      if (isActive(tool)) continue;
      this.#ended.add(key);
      if (!hasFailed(tool)) setTimeout(() => this.#fade(key), FADE_MS).unref();
    }
    if (state.end) this.#ended.clear();
  }

  dismiss(): void {
    for (const [key, tool] of this.#shown) if (hasFailed(tool)) this.#shown.delete(key);
  }

  #fade(key: string): void {
    this.#shown.delete(key);
    this.#onFade();
  }
}
