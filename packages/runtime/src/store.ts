import type { Config, Store } from "@underway/host";
import type { RedisStoreOptions } from "@underway/store-redis";
import type { SqliteStoreOptions } from "@underway/store-sqlite";

/**
 * Opens the config's store, SQLite or Redis, and loads only that driver. `serve` does this itself,
 * so use it to read the state or to start a host by hand, and close it afterwards.
 *
 * An SQLite store is locked to one host. Pass `guest: true` for a short command that runs beside
 * it.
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
