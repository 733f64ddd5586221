import { isAbsolute } from "node:path";
import { proxiedFetch, proxyFor, proxySchema } from "@underway/proxy";
import type { ApiClientOptions } from "grammy";
import { z } from "zod";
import { withBuiltInSignal } from "./signal.ts";

export const accountSchema = z
  .strictObject({
    botToken: z
      .string()
      .regex(/^[\w:.-]+$/, "must be the token that @BotFather gave, such as 123456:ABC…")
      .describe("The token from @BotFather."),
    apiRoot: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("The origin of a Bot API server of your own, or of the simulator."),
    apiFilesDir: z
      .string()
      .refine(isAbsolute, "must be an absolute path, such as /var/lib/telegram-bot-api")
      .optional()
      .describe("The one folder from which the files of a Bot API server of your own are read."),
    richMessages: z
      .boolean()
      .optional()
      .describe(
        "Send tables, lists and long answers as rich messages, which older apps cannot show.",
      ),
    proxy: proxySchema,
    webhookUrl: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("The public URL to which Telegram posts updates. Without it, the bot polls."),
    webhookSecret: z
      .string()
      .regex(/^[\w-]{16,256}$/, 'must be 16 to 256 letters, digits, "_" or "-"')
      .optional()
      .describe("A secret of your choice, by which Telegram proves itself to the webhook."),
  })
  .refine((account) => account.webhookUrl === undefined || account.webhookSecret !== undefined, {
    path: ["webhookSecret"],
    error: "A webhook needs its secret",
  });

export type Account = z.output<typeof accountSchema>;

export const API_ROOT = "https://api.telegram.org";

export function clientOptions({ apiRoot = API_ROOT, proxy }: Account): ApiClientOptions {
  return {
    // grammy refuses a root that ends in a slash.
    apiRoot: apiRoot.replace(/\/+$/, ""),
    ...(proxyFor(apiRoot, proxy) && { fetch: withBuiltInSignal(proxiedFetch(proxy)) }),
  };
}
