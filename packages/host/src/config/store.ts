import { z } from "zod";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { MASK } from "./secrets.ts";
import { type ObjectNode, pick } from "./tree.ts";
import type { StoreConfig } from "./types.ts";

const sentinelUrl = z
  .string()
  .trim()
  .refine(
    (text) => isRedisUrl(text) && new URL(text).pathname.length <= 1,
    "Expected redis://host:26379, or rediss:// for TLS, with any user and password before the host. Percent-encode any sign in the password.",
  );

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
        .describe(
          "Where the server is: redis://, or rediss:// for TLS. With sentinels, its host is the primary's name.",
        ),
      sentinels: z
        .array(sentinelUrl)
        .min(1, "List the URL of each Sentinel, or remove this key.")
        .refine(haveOneLogin, "Give every Sentinel the same scheme, user and password.")
        .optional()
        .describe("The URLs of the Sentinels that know which server is the primary."),
      waitForReplicas: z
        .int()
        .min(0)
        .optional()
        .describe(
          "How many replicas must have a write before it counts: 1 with sentinels, else 0.",
        ),
      prefix: z
        .string()
        .min(1)
        .optional()
        .describe("Starts every key, so that deployments can share a server."),
    })
    .refine(({ url, sentinels }) => !sentinels || !URL.canParse(url) || new URL(url).port === "", {
      path: ["url"],
      error:
        "With sentinels, the host is the primary's name and has no port, as in redis://:password@mymaster.",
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
  // As a secret, a URL is never quoted in a fault, however malformed it is.
  const secrets = ["store.url", "store.sentinels", "store.sentinels.*"];
  const { store } = read(pick(root, ["store"]), storeSchema, context, { secrets }) ?? {};
  if (!store) return {};
  for (const [key, url] of Object.entries({ url: store.url, sentinels: store.sentinels?.[0] })) {
    const password = url === undefined ? "" : new URL(url).password;
    for (const form of [password, decodeURIComponent(password)]) {
      context.secrets.addGuess(["store", key], form);
    }
  }
  return { store };
}

/** The same settings with the passwords masked, even one too short to count as a secret. */
export function describeStore(store: StoreConfig): StoreConfig {
  const sentinels = store.sentinels?.map(maskPassword);
  return { ...store, url: maskPassword(store.url), ...(sentinels && { sentinels }) };
}

function maskPassword(text: string): string {
  const url = new URL(text);
  if (url.password) url.password = MASK;
  return url.href;
}

function haveOneLogin(texts: readonly string[]): boolean {
  const urls = texts.filter(isRedisUrl).map((text) => new URL(text));
  return new Set(urls.map((it) => `${it.protocol}${it.username}:${it.password}`)).size <= 1;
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
