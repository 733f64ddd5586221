import { z } from "zod";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { type ObjectNode, pick } from "./tree.ts";
import type { HttpAddress } from "./types.ts";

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
export function readHttp(root: ObjectNode, context: Context): HttpAddress | undefined {
  return read(pick(root, ["http"]), httpSchema, context)?.http;
}
