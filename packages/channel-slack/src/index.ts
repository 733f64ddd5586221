export { slack } from "./channel.ts";
export type { SlackLive, SlackRequest, SlackTarget } from "./live.ts";
export { slackLive } from "./live.ts";
