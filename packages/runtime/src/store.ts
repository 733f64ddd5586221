import type { Config, Store } from "@underway/host";
import type { SqliteStoreOptions } from "@underway/store-sqlite";

/**
 * Opens the config's store, whose driver is loaded only now. A host has it to itself, but for
 * `guest`s: short commands that may run beside it.
 */
export async function openStore(
  config: Pick<Config, "stateDir">,
  options?: SqliteStoreOptions,
): Promise<Store> {
  const { openSqliteStore } = await import("@underway/store-sqlite");
  return openSqliteStore(config.stateDir, options);
}
