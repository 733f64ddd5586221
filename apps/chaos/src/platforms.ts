import { setTimeout as sleep } from "node:timers/promises";
import {
  type Chat,
  type Simulator,
  type SlackChat,
  startDiscord,
  startSlack,
  startTelegram,
} from "@underway/simulator";
import type { PlatformName } from "./evidence.ts";

/** Slack waits minutes before its later retries of an event, which would only prolong the test. */
const LONGEST_SLACK_WAIT_MS = 3000;

/** A simulator, and what differs between the three when driving it. */
export interface Platform {
  readonly name: PlatformName;
  /** The id of its one account. */
  readonly id: string;
  readonly simulator: Simulator & { revokeToken(): void; restoreToken(): void };
  /** The keys with which an account signs in to it. */
  readonly account: Readonly<Record<string, string>>;
  /** The methods that make a message. */
  readonly sends: readonly string[];
  /** A request in a group is answered in a thread under it. */
  readonly opensThreads: boolean;
  /** Cuts the connection over which messages arrive. */
  dropSocket(): void;
  /** Resolves when what has just been said has been handed over, or is kept for later. */
  offered(): Promise<void>;
  /** Whether a lasting status shows in a chat. */
  isBusy(chat: Chat): boolean;
  /** The ids of a chat's messages that are open streams, where the platform has any. */
  streaming?(chat: Chat): string[];
}

export interface PlatformOptions {
  readonly limits: "published" | "none";
  readonly latencyMs: number;
  /** The account's name, if it is not `default`. */
  readonly account?: string;
  /** Where Telegram or Slack posts, in place of being polled or opening a socket. */
  readonly webhookUrl?: string;
  readonly longestSlackWaitMs?: number;
}

export function startPlatforms(options: PlatformOptions): Promise<[Platform, Platform, Platform]> {
  return Promise.all([telegram(options), discord(options), slack(options)]);
}

export async function telegram(options: PlatformOptions, botId = 7_000_001): Promise<Platform> {
  const bots = [{ token: `${botId}:simulated-token`, username: "underway_bot" }];
  const { limits, latencyMs, account = "default", webhookUrl } = options;
  const simulator = await startTelegram({ limits, latencyMs, bots });
  const webhook = webhookUrl && { webhookUrl, webhookSecret: `simulated-secret-${account}` };
  return {
    name: "telegram",
    id: `telegram/${account}`,
    simulator,
    account: { botToken: simulator.token, apiRoot: simulator.apiRoot, ...webhook },
    sends: ["sendMessage"],
    opensThreads: false,
    dropSocket: () => void simulator.inject({ method: "getUpdates" }, { type: "reset-after" }),
    offered: () => Promise.resolve(),
    isBusy: () => false,
  };
}

export async function discord(options: PlatformOptions): Promise<Platform> {
  const { limits, latencyMs, account = "default" } = options;
  const bots = [{ token: `simulated.${account}.token`, username: "underway_bot" }];
  const simulator = await startDiscord({ limits, latencyMs, bots });
  return {
    name: "discord",
    id: `discord/${account}`,
    simulator,
    account: { botToken: simulator.token, apiRoot: simulator.apiRoot },
    sends: ["createMessage"],
    opensThreads: true,
    dropSocket: () => simulator.dropSocket(),
    offered: () => simulator.idle(),
    isBusy: () => false,
  };
}

export async function slack(options: PlatformOptions): Promise<Platform> {
  const { limits, latencyMs, account = "default", webhookUrl } = options;
  const simulator = await startSlack({
    token: `xoxb-simulated-${account}`,
    appToken: `xapp-simulated-${account}`,
    signingSecret: `simulated-secret-${account}`,
    requestUrl: webhookUrl,
    latencyMs,
    // One new connection a minute would let no process back in after the tenth kill.
    limits: limits === "none" ? limits : { tier1: [] },
    sleep: (ms) => sleep(Math.min(ms, options.longestSlackWaitMs ?? LONGEST_SLACK_WAIT_MS)),
  });
  const { token: botToken, appToken, signingSecret, apiRoot } = simulator;
  return {
    name: "slack",
    id: `slack/${account}`,
    simulator,
    account: { botToken, apiRoot, ...(webhookUrl ? { webhookUrl, signingSecret } : { appToken }) },
    sends: ["chat.postMessage", "chat.startStream"],
    opensThreads: true,
    dropSocket: () => simulator.dropSocket(),
    offered: () => Promise.resolve(),
    isBusy: (chat) => chat.typing(),
    streaming: (chat) => (chat as SlackChat).streaming(),
  };
}
