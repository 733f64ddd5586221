import { z } from "zod";

export const accountSchema = z.strictObject({
  botToken: z
    .string()
    .regex(/^(?!xapp-)[\w.-]+$/, "must be the Bot User OAuth Token, which starts with xoxb-")
    .describe("The Bot User OAuth Token, which starts with xoxb-."),
  appToken: z
    .string()
    .regex(/^(?!xox)[\w.-]+$/, "must be an app-level token, which starts with xapp-")
    .describe("The app-level token, which starts with xapp-."),
  signingSecret: z
    .string()
    .min(1)
    .optional()
    .describe("Socket Mode has no signed requests, so this is only kept out of chats and logs."),
  apiRoot: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The origin of Slack's API, or of the simulator."),
});

export type Account = z.output<typeof accountSchema>;

/** The bot can do nothing without this. */
export const REQUIRED_SCOPE = "chat:write";

/** The scopes that the bot can work without, and what it then cannot do. */
export const OPTIONAL_SCOPES: Readonly<Record<string, string>> = {
  "app_mentions:read": "hear mentions",
  "im:history": "hear direct messages",
  "channels:history": "follow its threads in public channels",
  "groups:history": "follow its threads in private channels",
  "mpim:history": "follow its threads in group messages",
  "files:read": "read the files that it is sent",
  "files:write": "send files",
};
