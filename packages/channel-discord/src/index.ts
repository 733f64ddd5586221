export { discord } from "./channel.ts";
export type { DiscordLive, DiscordLiveOptions, DiscordTarget } from "./live.ts";
export { discordLive } from "./live.ts";
