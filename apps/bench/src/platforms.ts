import {
  type Simulator,
  startDiscord,
  startSlack,
  startTelegram,
  type TelegramLimits,
} from "@underway/simulator";

export type PlatformName = "telegram" | "discord" | "slack";

export const LIMITS = ["published", "harsh", "tight"] as const;
export type Limits = (typeof LIMITS)[number];

const CALL_MS = 40;

const TIGHT_TELEGRAM: Partial<TelegramLimits> = {
  chat: [{ calls: 1, perMs: 2000, burst: 2 }],
  group: [{ calls: 10, perMs: 60_000, burst: 10 }],
  bot: [{ calls: 15, perMs: 1000, burst: 15 }],
  indicators: [
    { calls: 10, perMs: 5000 },
    { calls: 20, perMs: 30_000 },
  ],
};
const TIGHT_QUOTA = { calls: 5, perMs: 10_000 };
const TIGHT_DISCORD = { send: TIGHT_QUOTA, edit: TIGHT_QUOTA, delete: TIGHT_QUOTA };
const TIGHT_SLACK = {
  tier3: [{ calls: 25, perMs: 60_000, burst: 25 }],
  channel: [{ calls: 1, perMs: 2000, burst: 2 }],
};

/** Only Telegram's limits have a harsher reading. */
export function startPlatform(
  name: PlatformName,
  limits: Limits,
): Promise<Simulator & { readonly appToken?: string }> {
  const latencyMs = CALL_MS;
  const tight = limits === "tight";
  switch (name) {
    case "telegram":
      return startTelegram({ latencyMs, limits: tight ? TIGHT_TELEGRAM : limits });
    case "discord":
      return startDiscord({ latencyMs, limits: tight ? TIGHT_DISCORD : "published" });
    case "slack":
      return startSlack({ latencyMs, limits: tight ? TIGHT_SLACK : "published" });
  }
}

/** Resolves when a Telegram bot first polls. Polls are not logged, but a fault's rule sees them. */
export function firstPoll(simulator: Simulator): Promise<void> {
  return new Promise((resolve) => {
    const when = (): boolean => {
      resolve();
      return false;
    };
    simulator.inject({ method: "getUpdates", when }, { type: "delay", ms: 0 });
  });
}
