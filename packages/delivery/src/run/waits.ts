import type { SchedulerLike } from "rxjs";
import type { Checkpoints } from "./checkpoints.ts";
import type { CurrentState } from "./current-state.ts";
import { allows, type PromptReply } from "./prompts/events.ts";
import type { Prompts } from "./prompts/prompts.ts";
import type { Place } from "./types.ts";

interface WaitsOptions {
  readonly current: CurrentState;
  readonly prompts: Prompts;
  readonly checkpoints: Checkpoints | undefined;
  readonly place: Place | undefined;
  readonly scheduler: SchedulerLike;
}

/** Gives up a run's place while it only waits for a person, and takes one again before it works. */
export class Waits {
  readonly #options: WaitsOptions;
  /** How many things wait for the place. */
  #count = 0;

  constructor(options: WaitsOptions) {
    this.#options = options;
  }

  get needsPlace(): boolean {
    return this.#count > 0;
  }

  /** Whether a restart would lose nothing, since the run only waits. */
  get isResting(): boolean {
    const { checkpoints, prompts } = this.#options;
    return checkpoints?.isResumable === true && (this.needsPlace || prompts.isAwaited);
  }

  async takePlace(): Promise<void> {
    const { current, place, scheduler } = this.#options;
    this.#count += 1;
    await place?.take();
    this.#count -= 1;
    // The agent's silence counts from here.
    if (!current.isOver) current.publish({ ...current.state, updatedAt: scheduler.now() });
  }

  restIfIdle(): void {
    const { current, prompts, checkpoints, place } = this.#options;
    if (!checkpoints?.latest || current.isOver || this.needsPlace) return;
    if (!prompts.isAwaited || checkpoints.isChanging) return;
    checkpoints.noteSurvival();
    place?.leave();
  }

  /** With a checkpoint, the run takes a place again, and the store learns of the reply first. */
  beforeReply(reply: PromptReply): Promise<boolean> | undefined {
    const { current, checkpoints } = this.#options;
    const begin = (): void => {
      if (allows(reply) && "callId" in reply) checkpoints?.noteAllowed(reply.callId);
    };
    if (!checkpoints?.latest || current.isOver) {
      begin();
      return undefined;
    }
    return this.takePlace().then(() => {
      if (current.isOver) return false;
      begin();
      return checkpoints.flush();
    });
  }
}
