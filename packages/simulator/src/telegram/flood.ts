import { Meters } from "../meters.ts";
import type { Allowance } from "../meters.ts";
import { retryAfterSeconds, tooManyRequests } from "./errors.ts";
import type { TelegramLimits } from "./limits.ts";

/** Which allowances a method draws on. */
export type Cost = "write" | "draft" | "typing" | "free";

export interface Spending {
  readonly bot: string;
  readonly chatId?: string;
  readonly method: string;
  readonly cost: Cost;
}

/** Telegram's flood control. */
export class FloodControl {
  readonly #limits: TelegramLimits;
  readonly #meters: Meters;

  constructor(limits: TelegramLimits, now: () => number) {
    this.#limits = limits;
    this.#meters = new Meters(now);
  }

  /** Refuses a call that comes too soon, and then holds its sender to the wait it was told. */
  check(call: Spending): void {
    const lane = `${target(call)} ${call.cost === "write" ? "writes" : "indicators"}`;
    const closedMs = Math.max(this.#meters.closedMs(target(call)), this.#meters.closedMs(lane));
    const waitMs = Math.max(closedMs, this.#meters.waitMs(this.#allowances(call)));
    if (waitMs === 0) return;
    if (waitMs > closedMs) this.#meters.close(lane, retryAfterSeconds(waitMs) * 1000);
    throw tooManyRequests(waitMs);
  }

  spend(call: Spending): void {
    this.#meters.spend(this.#allowances(call));
  }

  /** Closes the call's chat to its bot or, if it names no chat, its method. */
  close(call: Spending, ms: number): void {
    this.#meters.close(target(call), ms);
  }

  #allowances(call: Spending): Allowance[] {
    const of = (scope: "chat" | "group" | "bot" | "indicators"): Allowance[] => {
      const key = `${scope} ${scope === "bot" ? call.bot : target(call)}`;
      return this.#limits[scope].map((rate) => ({ key, rate }));
    };
    switch (call.cost) {
      case "write":
        return [...of("chat"), ...of("bot"), ...(call.chatId?.startsWith("-") ? of("group") : [])];
      case "draft":
        return [...of("indicators"), ...(this.#limits.draftsCountForBot ? of("bot") : [])];
      case "typing":
        return of("indicators");
      case "free":
        return [];
    }
  }
}

function target({ bot, chatId, method }: Spending): string {
  return `${bot} ${chatId ?? method}`;
}
