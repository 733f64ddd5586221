import { z } from "zod";

export const accountSchema = z.strictObject({
  botToken: z
    .string()
    .regex(/^[\w.-]+$/, "must be the token from the Bot page of the Developer Portal, by itself")
    .describe("The token from the Bot page of the Developer Portal."),
  apiRoot: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The origin of a proxy for Discord's API, or of the simulator."),
  threads: z
    .boolean()
    .default(true)
    .describe("Whether a mention in a server's channel is answered in a new thread."),
  messageContent: z
    .boolean()
    .default(false)
    .describe("Whether to ask for the privileged Message Content intent."),
});

export type Account = z.output<typeof accountSchema>;
