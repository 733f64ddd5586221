import { Changes } from "../changes.ts";
import type { User } from "../chat.ts";
import { Courier, type WebhookPost } from "../courier.ts";
import { listen } from "../loopback.ts";
import type { Simulator, SimulatorOptions } from "../simulator.ts";
import { Switchboard } from "../switchboard.ts";
import { toAttempt } from "./api.ts";
import type { Bot, TelegramBot } from "./bot.ts";
import { chatAt } from "./chat.ts";
import type { TelegramChat } from "./chat.ts";
import { Refusal } from "./errors.ts";
import { FloodControl } from "./flood.ts";
import { resolveLimits } from "./limits.ts";
import type { LimitsChoice } from "./limits.ts";
import { World } from "./world.ts";

const DEFAULT_BOT: TelegramBot = { token: "7000001:simulated-token", username: "underway_bot" };

/** Settings for {@link startTelegram}. */
export interface TelegramOptions extends SimulatorOptions {
  /** Defaults to one bot, `underway_bot`, with privacy mode off. */
  readonly bots?: readonly TelegramBot[];
  /** Flood control: `published` (the default), `harsh`, `none`, or changes to `published`. */
  readonly limits?: LimitsChoice;
  /** Acts as a server started with `--local`: `getFile` writes a file here, and gives its absolute path. */
  readonly filesDir?: string;
}

/** A Telegram server. Bots are named by username, and the default is the first. */
export interface TelegramSimulator extends Simulator {
  dm(user?: User, options?: { readonly bot?: string }): TelegramChat;
  /** A supergroup, unless it is `basic`. A forum is always a supergroup. */
  group(options?: { readonly forum?: boolean; readonly basic?: boolean }): TelegramChat;
  /** One person's topic among the direct messages of a channel that the bots administer. */
  channelDm(): TelegramChat;
  /** Makes every call of a bot fail with 401, its waiting poll included. */
  revokeToken(bot?: string): void;
  /** Accepts a revoked token again. Updates from the meantime are still waiting. */
  restoreToken(bot?: string): void;
  /** Registers a webhook as another program might, which blocks polling. It is never called. */
  setWebhook(url: string, bot?: string): void;
  /** Every request made to a webhook that a bot has set. Only one on 127.0.0.1 is called. */
  readonly posts: readonly WebhookPost[];
  /** Loses a webhook's next answers, so that their updates are posted again. */
  loseAcks(count?: number): void;
}

/** Starts a strict Telegram Bot API server on 127.0.0.1. Give grammy its `apiRoot` and `token`. */
export async function startTelegram(options: TelegramOptions = {}): Promise<TelegramSimulator> {
  const { now = Date.now, bots = [DEFAULT_BOT], port = 0 } = options;
  const courier = new Courier(options.sleep);
  const world = new World(bots, now, courier);
  world.filesDir = options.filesDir;
  const flood = new FloodControl(resolveLimits(options.limits), now);
  const switchboard = new Switchboard(options, world.changes);
  const loopback = await listen(port, (request) =>
    switchboard.connect(toAttempt(request, world, flood)),
  );
  const polling = new Changes();
  for (const { updates } of world.bots) updates.changes.subscribe(() => polling.announce());
  courier.changes.subscribe(() => polling.announce());

  return {
    apiRoot: loopback.url,
    token: world.bots[0].token,
    calls: switchboard.calls,
    get held() {
      return switchboard.held;
    },
    dm(user, { bot } = {}) {
      const room = world.dm(world.person(user), world.bot(bot));
      return chatAt({ world, room, topicId: undefined });
    },
    group({ forum = false, basic = false } = {}) {
      const room = world.group(basic && !forum ? "group" : "supergroup", forum);
      return chatAt({ world, room, topicId: undefined });
    },
    channelDm() {
      const room = world.group("supergroup", true);
      room.isChannelDirect = true;
      return chatAt({ world, room, topicId: undefined }).thread();
    },
    refused: () => switchboard.refused(),
    inject: (match, fault) => switchboard.faults.add(match, fault),
    idle: () => polling.until(() => !courier.busy && isIdle(world.bots)),
    onChange: (listener) => world.changes.subscribe(listener),
    revokeToken(username) {
      const bot = world.bot(username);
      bot.revoked = true;
      bot.updates.interrupt(new Refusal(401, "Unauthorized"));
    },
    restoreToken(username) {
      world.bot(username).revoked = false;
    },
    setWebhook(url, username) {
      world.bot(username).updates.setWebhook(url);
    },
    posts: courier.posts,
    loseAcks(count = 1) {
      courier.answersToLose = count;
    },
    async close() {
      switchboard.close();
      courier.close();
      for (const { updates } of world.bots) updates.interrupt();
      await loopback.close();
    },
  };
}

/** Until some bot has started, all of them are waited for; after that, only those that poll. */
function isIdle(bots: readonly Bot[]): boolean {
  const started = bots.some(({ updates }) => updates.listening !== undefined);
  return bots.every(({ updates }) => updates.pending === 0 || (started && !updates.listening));
}
