import { z } from "zod";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { MASK } from "./secrets.ts";
import { type ObjectNode, pick } from "./tree.ts";
import type { StoreConfig } from "./types.ts";

export const storeSchema = z.object({
  store: z
    .object({
      type: z.enum(["redis"]).describe("The kind of server. Valkey counts as redis."),
      url: z
        .string()
        .trim()
        .refine(
          isRedisUrl,
          "Expected redis://user:password@host:6379/0, or rediss:// for TLS. Only the host is required. Percent-encode any sign in the password.",
        )
        .describe("Where the server is: redis://, or rediss:// for TLS."),
      prefix: z
        .string()
        .min(1)
        .optional()
        .describe("Starts every key, so that deployments can share a server."),
    })
    .optional()
    .describe("A store that several machines share, in place of SQLite in stateDir."),
});

export function readStore(root: ObjectNode, context: Context): { store?: StoreConfig } {
  const written = root.entries.get("store");
  const type = written?.kind === "object" ? written.entries.get("type") : written;
  if (type?.kind === "string" && /^sqlite/i.test(type.text)) {
    context.faults.add(type, 'SQLite is the default. Remove "store"; "stateDir" says where it is.');
    return {};
  }
  // As a secret, the URL is never quoted in a fault, however malformed it is.
  const { store } =
    read(pick(root, ["store"]), storeSchema, context, { secrets: ["store.url"] }) ?? {};
  if (!store) return {};
  const { password } = new URL(store.url);
  for (const form of [password, decodeURIComponent(password)]) {
    context.secrets.addGuess(["store", "url"], form);
  }
  return { store };
}

/** The same settings with the password masked, even one too short to count as a secret. */
export function describeStore(store: StoreConfig): StoreConfig {
  const url = new URL(store.url);
  if (url.password) url.password = MASK;
  return { ...store, url: url.href };
}

function isRedisUrl(text: string): boolean {
  try {
    const { protocol, hostname, username, password, pathname, search, hash } = new URL(text);
    decodeURIComponent(`${username}:${password}`);
    const isWhole = /^rediss?:$/.test(protocol) && hostname !== "";
    return isWhole && /^(?:\/\d*)?$/.test(pathname + search + hash);
  } catch {
    return false;
  }
}
