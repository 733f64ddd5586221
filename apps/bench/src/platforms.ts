import { createHash } from "node:crypto";
import {
  type Call,
  type Fault,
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

const TELEGRAM_WRITE = /^(?:send(?:Rich)?Message|editMessage\w+|deleteMessage)$/;
const FAULTY_SHARE = 0.1;
const FAULTS: readonly Fault[] = [
  { type: "server-error", status: 502 },
  { type: "rate-limit", retryAfterMs: 3000 },
  { type: "reset-before" },
  { type: "reset-after" },
];

/** Fails a tenth of the writes. With one seed, the nth write to a chat fares alike for every subject. */
export function injectFaults(simulator: Simulator, seed: number): void {
  const faultOf = (call: Call): Fault | undefined => {
    const place = simulator.calls
      .filter(({ chatId, method }) => chatId === call.chatId && TELEGRAM_WRITE.test(method))
      .indexOf(call);
    const hash = createHash("sha256").update(`${seed} ${call.chatId} ${place}`).digest();
    return FAULTS[Math.floor((hash.readUInt32BE() / 2 ** 32 / FAULTY_SHARE) * FAULTS.length)];
  };
  for (const fault of FAULTS) {
    const when = (call: Call): boolean => faultOf(call) === fault;
    simulator.inject({ method: TELEGRAM_WRITE, when, times: Infinity }, fault);
  }
}
