import { z } from "zod";

export const accountSchema = z.strictObject({
  botToken: z
    .string()
    .regex(/^[\w:.-]+$/, "must be the token that @BotFather gave, such as 123456:ABC…"),
  /** The origin of a Bot API server of one's own, or of the simulator. */
  apiRoot: z.url({ protocol: /^https?$/ }).optional(),
});

export type Account = z.output<typeof accountSchema>;
