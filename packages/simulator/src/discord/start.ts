import type { User } from "../chat.ts";
import { listen } from "../loopback.ts";
import type { Simulator, SimulatorOptions } from "../simulator.ts";
import { Switchboard } from "../switchboard.ts";
import { toAttempt } from "./api.ts";
import type { DiscordBot } from "./bot.ts";
import { Buckets } from "./buckets.ts";
import { chatAt } from "./chat.ts";
import type { DiscordChat } from "./chat.ts";
import { announceChannel } from "./events.ts";
import { Gateway } from "./gateway.ts";
import type { Drop } from "./gateway.ts";
import { HEARTBEAT_MS, resolveLimits } from "./limits.ts";
import type { LimitsChoice } from "./limits.ts";
import type { DiscordPermission } from "./permissions.ts";
import { World } from "./world.ts";
import type { EmbedPolicy } from "./world.ts";

const DEFAULT_BOT: DiscordBot = { token: "simulated.discord.token", username: "underway_bot" };

/** Settings for {@link startDiscord}. */
export interface DiscordOptions extends SimulatorOptions {
  /** Defaults to one bot, `underway_bot`, which may ask for the Message Content intent. */
  readonly bots?: readonly DiscordBot[];
  /** Rate limits: `published` (the default), `none`, or changes to `published`. */
  readonly limits?: LimitsChoice;
  /** Whether embeds are refused (the default) or silently stripped without Embed Links. */
  readonly withoutEmbedLinks?: EmbedPolicy;
  /** What the guild's roles allow. Each channel sets its own permissions over these. */
  readonly rolePermissions?: readonly DiscordPermission[];
  /** The interval that the Gateway asks for, in real time. */
  readonly heartbeatMs?: number;
}

/** A Discord server with one guild. Bots are named by username, and the default is the first. */
export interface DiscordSimulator extends Simulator {
  dm(user?: User, options?: { readonly bot?: string }): DiscordChat;
  /** A new text channel in the guild. Every one can have threads, so `forum` changes nothing. */
  group(options?: { readonly forum?: boolean }): DiscordChat;
  /** A bot's slash commands. */
  commands(bot?: string): { readonly name: string; readonly description: string }[];
  /** Ends a bot's socket. A resume replays what it missed, except after `invalidate`. */
  dropSocket(how?: Drop, bot?: string): void;
  /** Closes a bot's socket with 4004, and makes its every call fail with 401. */
  revokeToken(bot?: string): void;
  /** Accepts a revoked token again. The bot must log in anew, and gets no events from the meantime. */
  restoreToken(bot?: string): void;
}

/**
 * Starts a strict Discord REST and Gateway server on 127.0.0.1. Give discord.js its `token`, and
 * `apiRoot` plus `/api` as `rest.api`.
 */
export async function startDiscord(options: DiscordOptions = {}): Promise<DiscordSimulator> {
  const { now = Date.now, bots = [DEFAULT_BOT], port = 0, heartbeatMs = HEARTBEAT_MS } = options;
  const world = new World(bots, now, options.withoutEmbedLinks ?? "refuse");
  if (options.rolePermissions) world.rolePermissions = options.rolePermissions;
  const buckets = new Buckets(resolveLimits(options.limits), now);
  const switchboard = new Switchboard(options, world.changes);
  const gateway = new Gateway(world, heartbeatMs);
  const loopback = await listen(
    port,
    (request) => switchboard.connect(toAttempt(request, world, buckets)),
    (socket, url) => gateway.accept(socket, url),
  );
  world.origin = loopback.url;

  return {
    apiRoot: loopback.url,
    token: world.bots[0].token,
    calls: switchboard.calls,
    get held() {
      return switchboard.held;
    },
    dm: (user, { bot } = {}) => chatAt(world, world.dm(world.person(user), world.bot(bot))),
    group() {
      const room = world.channel();
      announceChannel(world, room, "CREATE");
      return chatAt(world, room);
    },
    commands: (bot) => [...world.bot(bot).commands.values()],
    refused: () => switchboard.refused(),
    inject: (match, fault) => switchboard.faults.add(match, fault),
    idle: () => gateway.idle(),
    onChange: (listener) => world.changes.subscribe(listener),
    dropSocket: (how = "cut", bot) => gateway.drop(world.bot(bot), how),
    revokeToken: (bot) => gateway.revoke(world.bot(bot)),
    restoreToken(bot) {
      world.bot(bot).revoked = false;
    },
    async close() {
      switchboard.close();
      gateway.close();
      await loopback.close();
    },
  };
}
