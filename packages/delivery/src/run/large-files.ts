import type { AgentEvent, RunState } from "@underway/core";
import { FILE_STEP_BYTES } from "../gate/files.ts";
import type { Redactor } from "../gate/secrets.ts";
import { MAX_FILE_BYTES } from "./limits.ts";

/**
 * Masks a run's large files ahead of the gate, which would block the event loop with them. Whatever
 * the agent does after such a file waits for it, and so keeps its order.
 */
export class LargeFiles {
  /** The data that the gate need not mask again. */
  readonly masked = new Set<string>();
  readonly #redactor: Redactor;
  readonly #take: (event: AgentEvent) => void;
  /** Resolves when all that waits has been done. */
  #queue: Promise<void> | undefined;

  /** `gated` is a state that has passed the gate in an earlier process. */
  constructor(redactor: Redactor, gated: RunState | undefined, take: (event: AgentEvent) => void) {
    this.#redactor = redactor;
    this.#take = take;
    for (const entry of gated?.entries ?? [])
      if (entry.kind === "file" && isLarge(entry.data)) this.masked.add(entry.data);
  }

  /** Passes the event on in its turn, which is at once unless there is a large file. */
  add(event: AgentEvent): void {
    if (event.type === "file" && isLarge(event.data) && this.#redactor.hasSecrets) {
      const given = event.data;
      this.#enqueue(async () => {
        const data = await this.#redactor.largeFile(given);
        this.masked.add(data);
        this.#take({ ...event, data });
      });
    } else if (this.#queue) this.#enqueue(async () => this.#take(event));
    else this.#take(event);
  }

  /** Begins `work` once the events so far have been passed on. Later ones do not wait for its end. */
  after<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.#queue) return work();
    return new Promise((resolve) => this.#enqueue(async () => resolve(work())));
  }

  #enqueue(step: () => Promise<void>): void {
    const queue = (this.#queue ?? Promise.resolve()).then(step).finally(() => {
      if (this.#queue === queue) this.#queue = undefined;
    });
    this.#queue = queue;
  }
}

/** A file that is over the limit only ends its run. */
function isLarge(data: string | undefined): data is string {
  const bytes = Buffer.byteLength(data ?? "", "base64");
  return bytes > FILE_STEP_BYTES && bytes <= MAX_FILE_BYTES;
}
