import { Meters } from "../meters.ts";
import { rateLimited } from "./errors.ts";
import type { DiscordLimits, Quota } from "./limits.ts";

const TOO_MANY_OLD_EDITS = 30_046;

type Name = keyof DiscordLimits;

/** What one call draws on. */
export interface Spending {
  readonly bot: string;
  readonly method: string;
  readonly channel: string;
  readonly global: boolean;
  /** The limit that the headers describe. */
  readonly bucket: Name | undefined;
  /** A further limit, which shows only once it is hit. */
  readonly hidden: Name | undefined;
}

interface Window {
  readonly quota: Quota;
  readonly endsAt: number;
  readonly used: number;
}

/** Discord's rate limits: fixed windows, each of which opens with its first call. */
export class Buckets {
  readonly #limits: DiscordLimits;
  readonly #now: () => number;
  readonly #windows = new Map<string, Window>();
  readonly #imposed: Meters;

  constructor(limits: DiscordLimits, now: () => number) {
    this.#limits = limits;
    this.#now = now;
    this.#imposed = new Meters(now);
  }

  /** Refuses a call that comes too soon. */
  check(call: Spending): void {
    for (const name of namesOf(call)) {
      const window = this.#window(call, name);
      if (!window || window.used < window.quota.calls) continue;
      const code = name === "oldEdit" ? TOO_MANY_OLD_EDITS : undefined;
      throw rateLimited(window.endsAt - this.#now(), name === "global" ? name : "user", code);
    }
    const closedMs = this.#imposed.closedMs(laneOf(call));
    if (closedMs > 0) throw rateLimited(closedMs, "shared");
  }

  spend(call: Spending): void {
    for (const name of namesOf(call)) {
      const window = this.#window(call, name);
      if (window) this.#windows.set(keyOf(call, name), { ...window, used: window.used + 1 });
    }
  }

  /** Closes the call's route in its channel. */
  close(call: Spending, ms: number): void {
    this.#imposed.close(laneOf(call), ms);
  }

  headers(call: Spending): Record<string, string> {
    const window = call.bucket && this.#window(call, call.bucket);
    if (!window) return {};
    return {
      "x-ratelimit-bucket": Buffer.from(call.method).toString("hex"),
      "x-ratelimit-limit": String(window.quota.calls),
      "x-ratelimit-remaining": String(window.quota.calls - window.used),
      "x-ratelimit-reset": seconds(window.endsAt),
      "x-ratelimit-reset-after": seconds(window.endsAt - this.#now()),
    };
  }

  /** The window that is open, or the one that a call would open now. */
  #window(call: Spending, name: Name): Window | undefined {
    const quota = this.#limits[name];
    const window = this.#windows.get(keyOf(call, name));
    if (window && window.endsAt > this.#now()) return window;
    return quota && { quota, endsAt: this.#now() + quota.perMs, used: 0 };
  }
}

function namesOf({ global, bucket, hidden }: Spending): Name[] {
  const names = [global ? ("global" as const) : undefined, bucket, hidden];
  return names.filter((name) => name !== undefined);
}

function laneOf({ bot, method, channel }: Spending): string {
  return `${bot} ${method} ${channel}`;
}

function keyOf(call: Spending, name: Name): string {
  return name === "global" ? call.bot : `${laneOf(call)} ${name}`;
}

function seconds(ms: number): string {
  return (Math.ceil(ms) / 1000).toFixed(3);
}
