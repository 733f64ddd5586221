import { z } from "zod";

export const accountSchema = z.strictObject({
  botToken: z
    .string()
    .regex(/^[\w:.-]+$/, "must be the token that @BotFather gave, such as 123456:ABC…")
    .describe("The token from @BotFather."),
  apiRoot: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The origin of a Bot API server of your own, or of the simulator."),
});

export type Account = z.output<typeof accountSchema>;
