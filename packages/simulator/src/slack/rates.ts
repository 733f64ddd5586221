import type { Call } from "../call.ts";
import { Meters } from "../meters.ts";
import type { Allowance } from "../meters.ts";
import { rateLimited } from "./errors.ts";
import type { SlackLimits } from "./limits.ts";

export interface Spending extends Pick<Call, "method" | "chatId"> {
  readonly costs: readonly (keyof SlackLimits)[];
}

const PER_CHANNEL = new Set<keyof SlackLimits>(["channel", "assistantStatus"]);

/** Slack's rate limits, which never let one method use up another's allowance. */
export class RateLimits {
  readonly #limits: SlackLimits;
  readonly #meters: Meters;

  constructor(limits: SlackLimits, now: () => number) {
    this.#limits = limits;
    this.#meters = new Meters(now);
  }

  /** Refuses a call that comes too soon, and then holds its sender to the wait it was told. */
  check(call: Spending): void {
    const closedMs = this.#meters.closedMs(lane(call));
    const waitMs = Math.max(closedMs, this.#meters.waitMs(this.#allowances(call)));
    if (waitMs === 0) return;
    if (waitMs > closedMs) this.close(call, Math.ceil(waitMs / 1000) * 1000);
    throw rateLimited(waitMs);
  }

  spend(call: Spending): void {
    this.#meters.spend(this.#allowances(call));
  }

  close(call: Spending, ms: number): void {
    this.#meters.close(lane(call), ms);
  }

  #allowances(call: Spending): Allowance[] {
    return call.costs.flatMap((cost) => {
      const key = PER_CHANNEL.has(cost) ? lane(call) : call.method;
      return this.#limits[cost].map((rate) => ({ key, rate }));
    });
  }
}

/** What a 429 closes: the method, in one channel if it is counted by channel. */
function lane({ method, chatId, costs }: Spending): string {
  return costs.some((cost) => PER_CHANNEL.has(cost)) ? `${method} ${chatId}` : method;
}
