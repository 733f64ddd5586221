export { telegram } from "./channel.ts";
export type { TelegramLive, TelegramLiveOptions, TelegramTarget } from "./live.ts";
export { telegramLive } from "./live.ts";
