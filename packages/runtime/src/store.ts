import type { Config, Store } from "@underway/host";
import type { RedisStoreOptions } from "@underway/store-redis";
import type { SqliteStoreOptions } from "@underway/store-sqlite";

/**
 * Opens the config's store, whose driver is loaded only now. A host has an SQLite store to itself,
 * but for `guest`s: short commands that may run beside it.
 */
export async function openStore(
  config: Pick<Config, "stateDir" | "store">,
  options?: SqliteStoreOptions & Pick<RedisStoreOptions, "warn" | "waitUntil">,
): Promise<Store> {
  if (config.store) {
    const { openRedisStore } = await import("@underway/store-redis");
    return openRedisStore({ ...config.store, ...options });
  }
  const { openSqliteStore } = await import("@underway/store-sqlite");
  return openSqliteStore(config.stateDir, options);
}
