import { backoffMs, isTransient, pausesBudget } from "../budget/attempt.ts";
import type { Write } from "../budget/budget.ts";
import type { Capabilities } from "../contract/limits.ts";
import type { Activity, Transport } from "../contract/transport.ts";

/** An indicator is renewed when this share of its life has passed. */
const RENEW_AT = 0.8;

/** Shows a run's activity in the platform's own status or, where there is none, as typing. */
export class Indicator {
  readonly #transport: Transport;
  readonly #isStatus: boolean;
  readonly #lifeMs: number;
  /** What the platform shows, or `undefined` while that is in doubt. */
  #shown: Activity | undefined;
  #renewAt = 0;
  #retryAt = 0;
  #failures = 0;
  #unavailable: boolean;

  /** `inherited` says that an earlier process may have left a status showing. */
  constructor(transport: Transport, { statusMs, typingMs }: Capabilities, inherited: boolean) {
    this.#shown = inherited ? undefined : "idle";
    this.#transport = transport;
    this.#isStatus = transport.setStatus !== undefined && statusMs !== undefined;
    this.#lifeMs = (this.#isStatus ? statusMs : transport.typing && typingMs) ?? 0;
    this.#unavailable = this.#lifeMs === 0;
  }

  /** A message from the bot ends typing, and a growing answer makes it needless for a while. */
  noteWrite(isNewMessage: boolean, isAnswer: boolean, now: number): void {
    if (this.#isStatus) return;
    if (isAnswer) this.#renewAt = now + this.#lifeMs * RENEW_AT;
    else if (isNewMessage) this.#renewAt = now;
  }

  plan(activity: Activity, now: () => number): Write | undefined {
    if (this.#unavailable) return undefined;
    // Typing lapses by itself, while a status stays until it is cleared.
    const changes = this.#isStatus && activity !== this.#shown;
    if (!changes && activity !== "working") return undefined;
    const notBefore = Math.max(this.#retryAt, changes ? 0 : this.#renewAt);
    return {
      operation: this.#isStatus ? "setStatus" : "typing",
      priority: "typing",
      since: notBefore || now(),
      notBefore,
      reserve: changes ? 0 : 1,
      call: async (call) => {
        if (this.#isStatus) await this.#transport.setStatus?.(activity, call);
        else await this.#transport.typing?.(call);
      },
      settle: (result) => {
        if (result.ok) {
          this.#shown = activity;
          this.#failures = 0;
          this.#renewAt = now() + this.#lifeMs * RENEW_AT;
        } else if (isTransient(result.refusal)) {
          if (result.refusal.kind === "unknown") this.#shown = undefined;
          this.#retryAt = now() + backoffMs(++this.#failures);
        } else this.#unavailable = !pausesBudget(result.refusal);
      },
    };
  }
}
