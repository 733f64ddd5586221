import type { Webhook } from "@underway/delivery";
import { z } from "zod";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { type ObjectNode, pick } from "./tree.ts";
import type { EnabledAccount, HttpAddress } from "./types.ts";

const addressSchema = z.strictObject({
  host: z.string().trim().min(1).default("127.0.0.1").describe("The address to listen on."),
  port: z.number().int().min(0).max(65_535).default(8787).describe("The port to listen on."),
});

export const httpSchema = z.object({
  http: addressSchema
    .optional()
    .describe("The HTTP server, which is opened only if this is set or a webhook needs it."),
});

/** Where the server listens, if there is to be one. */
export function readHttp(
  root: ObjectNode,
  accounts: readonly EnabledAccount[],
  context: Context,
): HttpAddress | undefined {
  const written = read(pick(root, ["http"]), httpSchema, context)?.http;
  return written ?? (accounts.some(({ webhook }) => webhook) ? addressSchema.parse({}) : undefined);
}

/** An account's webhook, if it has one. The server tells them apart by their paths alone. */
export function readWebhook(
  node: ObjectNode,
  { id, channel, options }: Pick<EnabledAccount, "id" | "channel" | "options">,
  paths: Map<string, string>,
  { faults }: Context,
): Webhook | undefined {
  const webhook = channel.webhook?.(options);
  if (!webhook) return undefined;
  const urlKey = Object.keys(options).find((key) => options[key] === webhook.url);
  const place = node.entries.get(urlKey ?? "") ?? node;
  const path = URL.canParse(webhook.url) ? new URL(webhook.url).pathname : undefined;
  const owner = path && paths.get(path);
  if (path === undefined) faults.add(place, `The webhook of ${id} needs a whole URL.`);
  else if (owner === undefined) paths.set(path, id);
  else faults.add(place, `${id} has the same webhook path as ${owner}. Give each account its own.`);
  return webhook;
}
