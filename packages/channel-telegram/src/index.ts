export { telegram } from "./channel.ts";
export type { TelegramLive, TelegramTarget } from "./live.ts";
export { telegramLive } from "./live.ts";
