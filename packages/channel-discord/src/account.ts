import { z } from "zod";

export const accountSchema = z.strictObject({
  botToken: z
    .string()
    .regex(/^[\w.-]+$/, "must be the token from the Bot page of the Developer Portal, by itself"),
  /** The origin of a proxy for Discord's API, or of the simulator. */
  apiRoot: z.url({ protocol: /^https?$/ }).optional(),
  /** Whether a mention in a server's channel is answered in a new thread. */
  threads: z.boolean().default(true),
  /** Whether to ask for the privileged Message Content intent. */
  messageContent: z.boolean().default(false),
});

export type Account = z.output<typeof accountSchema>;
