import { backoffMs, isTransient } from "../budget/attempt.ts";

import type { Capabilities } from "../contract/limits.ts";
import type { Activity, Transport } from "../contract/transport.ts";
import type { RunWrite } from "./turns.ts";

/** An indicator is renewed when this share of its life has passed. */
const RENEW_AT = 0.8;

/** Keeps the platform's own sign of work, a status or else typing, true to what a run is doing. */
export class Indicator {
  readonly #transport: Transport;
  readonly #isStatus: boolean;
  readonly #lifeMs: number;
  /** What the platform shows, or `undefined` while that is in doubt. */
  #shown: Activity | undefined;
  #renewAt = 0;
  #retryAt = 0;
  #failures = 0;
  #busy = false;
  #unavailable: boolean;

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

  write(activity: Activity, now: () => number): RunWrite | undefined {
    if (this.#busy || this.#unavailable) return undefined;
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
      begin: () => void (this.#busy = true),
      call: async (call) => {
        if (this.#isStatus) await this.#transport.setStatus?.(activity, call);
        else await this.#transport.typing?.(call);
      },
      settle: (result) => {
        this.#busy = false;
        if (result.ok) {
          this.#shown = activity;
          this.#failures = 0;
          this.#renewAt = now() + this.#lifeMs * RENEW_AT;
        } else if (isTransient(result.refusal)) {
          if (result.refusal.kind === "unknown") this.#shown = undefined;
          this.#retryAt = now() + backoffMs(++this.#failures);
        } else this.#unavailable = result.refusal.kind !== "rate-limited";
      },
    };
  }
}
