import { proxySchema } from "@underway/proxy";
import { z } from "zod";

export const accountSchema = z
  .strictObject({
    botToken: z
      .string()
      .regex(/^(?!xapp-)[\w.-]+$/, "must be the Bot User OAuth Token, which starts with xoxb-")
      .describe("The Bot User OAuth Token, which starts with xoxb-."),
    appToken: z
      .string()
      .regex(/^(?!xox)[\w.-]+$/, "must be an app-level token, which starts with xapp-")
      .optional()
      .describe("The app-level token, which starts with xapp-. Not needed with a webhookUrl."),
    signingSecret: z
      .string()
      .min(1)
      .optional()
      .describe("The app's Signing Secret, which a webhookUrl needs."),
    webhookUrl: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("The app's Request URL, for events and presses. Without it, Socket Mode is used."),
    directThreads: z
      .boolean()
      .optional()
      .describe("Answer each direct message in a thread, which has Slack's own status and Stop."),
    suggestedPrompts: z
      .boolean()
      .optional()
      .describe("Suggest the chat commands in place of the prompts in the app's manifest."),
    apiRoot: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("The origin of Slack's API, or of the simulator."),
    proxy: proxySchema,
  })
  .refine((account) => account.webhookUrl !== undefined || account.appToken !== undefined, {
    path: ["appToken"],
    error: "Socket Mode needs the app-level token",
    // Even beside other faults, so that both tokens are asked for at once.
    when: ({ value }) => typeof value === "object" && value !== null,
  })
  .refine((account) => account.webhookUrl === undefined || account.signingSecret !== undefined, {
    path: ["signingSecret"],
    error: "A webhook needs the signing secret",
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
  "users:read": "tell the agent people's names",
  "reactions:write": "mark questions for progress.reactions",
};

/** The token for Socket Mode, unless the account hears by HTTP instead. */
export function socketToken({ appToken, webhookUrl }: Account): string | undefined {
  return webhookUrl === undefined ? appToken : undefined;
}
