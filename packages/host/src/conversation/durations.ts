import type { Logger, RunState } from "@underway/core";
import { toolsOf } from "@underway/core/state";
import { z } from "zod";
import type { Records } from "../store/records.ts";

export const MAX_TIMED_TOOLS = 200;
const MAX_NAME_CHARS = 200;
const KEPT_CALLS = 5;
const MIN_CALLS = 3;
/** The heartbeat counts in seconds. */
const MIN_USUAL_MS = 1000;

/** Each tool's latest durations in milliseconds. The tool that was used longest ago comes first. */
const timingsSchema = z.array(z.tuple([z.string(), z.array(z.number())]));

/** How long an account's tools tend to take. No run waits for it, or fails because of it. */
export class Durations {
  readonly #records: Records;
  readonly #agent: string;
  readonly #logger: Logger;
  readonly #loaded: Promise<void>;
  #timings = new Map<string, number[]>();

  constructor(records: Records, agent: string, logger: Logger) {
    this.#records = records;
    this.#agent = agent;
    this.#logger = logger;
    this.#loaded = this.#load();
  }

  /** The median for each tool that has been timed often enough. */
  get usual(): Record<string, number> {
    const timed = [...this.#timings].filter(([, calls]) => calls.length >= MIN_CALLS);
    return Object.fromEntries(
      timed.map(([tool, calls]) => [tool, Math.max(MIN_USUAL_MS, median(calls))]),
    );
  }

  /** Notes a run's successful calls. A call starts anew when it is approved, so no wait counts. */
  async learn(state: RunState): Promise<void> {
    const calls = toolsOf(state).filter(
      ({ status, toolName }) => status === "success" && toolName.length <= MAX_NAME_CHARS,
    );
    if (calls.length === 0) return;
    await this.#loaded;
    for (const { toolName, startedAt, endedAt = startedAt } of calls) {
      const earlier = this.#timings.get(toolName) ?? [];
      this.#timings.delete(toolName);
      this.#timings.set(toolName, [...earlier, endedAt - startedAt].slice(-KEPT_CALLS));
    }
    const timings = [...this.#timings].slice(-MAX_TIMED_TOOLS);
    this.#timings = new Map(timings);
    try {
      await this.#records.write(this.#records.durations.put(this.#agent, timings));
    } catch (error) {
      this.#logger.warn({ error }, "The tools' durations could not be saved");
    }
  }

  async #load(): Promise<void> {
    try {
      const stored = await this.#records.durations.read(this.#agent);
      this.#timings = new Map(timingsSchema.parse(stored ?? []));
    } catch (error) {
      this.#logger.warn({ error }, "The tools' durations could not be loaded");
    }
  }
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}
