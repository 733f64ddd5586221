import { proxySchema } from "@underway/proxy";
import { z } from "zod";

export const accountSchema = z.strictObject({
  botToken: z
    .string()
    .regex(/^[\w.-]+$/, "must be the token from the Bot page of the Developer Portal, by itself")
    .describe("The token from the Bot page of the Developer Portal."),
  apiRoot: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The origin of a server that stands in for Discord's API, such as the simulator."),
  proxy: proxySchema,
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
