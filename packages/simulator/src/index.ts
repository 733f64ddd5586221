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
  User,
  Version,
} from "./chat.ts";
export type { Fault, FaultMatch } from "./faults.ts";
export type { Rate } from "./meters.ts";
export type { Simulator, SimulatorOptions } from "./simulator.ts";
export type { TelegramBot } from "./telegram/bot.ts";
export type { TelegramChat } from "./telegram/chat.ts";
export type { TelegramLimits } from "./telegram/limits.ts";
export { startTelegram } from "./telegram/start.ts";
export type { TelegramOptions, TelegramSimulator } from "./telegram/start.ts";
