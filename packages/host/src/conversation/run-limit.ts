import type { Place } from "@underway/delivery/internal";
import type { Job } from "../job/job.ts";

/** Limits how many runs go on at once, across all accounts. First come, first served. */
export class RunLimit {
  #free: number;
  readonly #within: RunLimit | undefined;
  readonly #holders = new Set<Job>();
  readonly #waiting = new Set<() => void>();

  /** A run also counts against `within`, but not while it waits for this limit. */
  constructor(count = Infinity, within?: RunLimit) {
    this.#free = count;
    this.#within = within;
  }

  /** Whether a run would have to wait. */
  get isReached(): boolean {
    return this.#free === 0 || this.#within?.isReached === true;
  }

  /** The jobs that a run would have to wait for, oldest first. */
  get holders(): Job[] {
    return [...(this.#free === 0 ? this.#holders : []), ...(this.#within?.holders ?? [])];
  }

  /** A place for this job, which it may take and leave any number of times. */
  placeFor(job: Job): Place {
    let taken: Promise<void> | undefined;
    let free = (): void => {};
    return {
      take: () =>
        (taken ??= new Promise((resolve) => {
          const freed = new Promise<void>((onFree) => (free = onFree));
          const hold = (): Promise<void> => {
            resolve();
            return freed;
          };
          void this.#use(job, hold).then(resolve);
        })),
      leave() {
        taken = undefined;
        free();
      },
    };
  }

  /** Does `work` once the limit allows, or not at all if the job is over before then. */
  async #use(job: Job, work: () => Promise<void>): Promise<void> {
    const { signal } = job;
    if (signal.aborted) return;
    if (this.#free > 0) this.#free -= 1;
    else if (!(await this.#turn(signal))) return;
    this.#holders.add(job);
    try {
      await (this.#within ? this.#within.#use(job, work) : work());
    } finally {
      this.#holders.delete(job);
      const [next] = this.#waiting;
      if (next) next();
      else this.#free += 1;
    }
  }

  #turn(signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (): void => {
        this.#waiting.delete(settle);
        signal.removeEventListener("abort", settle);
        resolve(!signal.aborted);
      };
      this.#waiting.add(settle);
      signal.addEventListener("abort", settle);
    });
  }
}
