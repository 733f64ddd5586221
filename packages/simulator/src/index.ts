export type { Call } from "./call.ts";
export type {
  Button,
  Card,
  Chat,
  ChatFile,
  ChatMessage,
  Draft,
  Press,
  PressOptions,
  SayOptions,
  Span,
  Table,
  TextRange,
  User,
  Version,
} from "./chat.ts";
export type { DiscordBot } from "./discord/bot.ts";
export type { DiscordChat } from "./discord/chat.ts";
export { DISCORD_CONTENT, type DiscordContent } from "./discord/content.ts";
export type { DiscordLimits } from "./discord/limits.ts";
export { startDiscord } from "./discord/start.ts";
export type { DiscordOptions, DiscordSimulator } from "./discord/start.ts";
export type { WebhookPost } from "./courier.ts";
export type { Fault, FaultMatch } from "./faults.ts";
export type { Rate } from "./meters.ts";
export { hasRedis, type RedisServer, startRedis } from "./redis.ts";
export type { Simulator, SimulatorOptions } from "./simulator.ts";
export type { SlackSubscription } from "./slack/app.ts";
export type { SlackChat } from "./slack/chat.ts";
export type { SlackContent } from "./slack/content.ts";
export type { SlackLimits } from "./slack/limits.ts";
export type { SlackSayOptions } from "./slack/people.ts";
export type { SlackPrompt, SlackSession } from "./slack/room.ts";
export { startSlack } from "./slack/start.ts";
export type { SlackOptions, SlackSimulator } from "./slack/start.ts";
export type { TelegramBot } from "./telegram/bot.ts";
export type { TelegramChat } from "./telegram/chat.ts";
export { TELEGRAM_CONTENTS, type TelegramContent } from "./telegram/contents.ts";
export type { TelegramLimits } from "./telegram/limits.ts";
export { startTelegram } from "./telegram/start.ts";
export type { TelegramOptions, TelegramSimulator } from "./telegram/start.ts";
