import type { Logger } from "@underway/core";
import type { Ending } from "@underway/core/state";

/** A producer that gets one event wrong usually gets them all wrong. */
const MAX_LOGGED_SKIPS = 10;

/** Logs what goes wrong in one run. */
export class RunLog {
  readonly #runId: string;
  readonly #logger: Logger;
  #skips = 0;

  constructor(runId: string, logger: Logger) {
    this.#runId = runId;
    this.#logger = logger;
  }

  readonly skip = (reason: string): void => {
    if (++this.#skips > MAX_LOGGED_SKIPS) return;
    this.#logger.warn({ runId: this.#runId }, `Skipped an event: ${reason}`);
  };

  ending({ outcome, error }: Ending, detail: unknown): void {
    if (outcome !== "failed" && !error) return;
    const fields = { runId: this.#runId, outcome, kind: error?.kind, detail };
    this.#logger.error(fields, `The run did not finish: ${error?.message ?? "no cause given"}`);
  }
}
