import { type Agent, eventStream, type Logger } from "@underway/core";
import { map, Subject, takeUntil } from "rxjs";

/** Makes working agents throw, so that all that follows is what follows a real failure. */
export class Crashes {
  readonly #crash$ = new Subject<void>();
  readonly #logger: Logger;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** The same agent, with its controls, but open to `crash`. */
  wrap(agent: Agent): Agent {
    const thrown$ = this.#crash$.pipe(
      map(() => {
        throw new Error("The failure was injected.");
      }),
    );
    const wrapped: Agent = (request, context) =>
      eventStream(
        () => agent(request, context),
        (reason) => this.#logger.warn({ runId: context.runId }, `Skipped an event: ${reason}`),
      ).pipe(takeUntil(thrown$));
    return Object.assign(wrapped, agent);
  }

  /** Says whether any agent was at work. */
  crash(): boolean {
    const { observed } = this.#crash$;
    this.#crash$.next();
    return observed;
  }
}
