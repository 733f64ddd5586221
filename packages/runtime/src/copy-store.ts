import type { Config } from "@underway/host";
import type { RedisStoreOptions } from "@underway/store-redis";
import { UsageError } from "./program.ts";

/**
 * Copies every record from the SQLite store in `stateDir` to the config's Redis, and resolves to
 * how many there were. The source is only read. It rejects if a host is running on either, or if
 * Redis already holds state. After a failure, call it again.
 */
export async function copyStore(
  { stateDir, store }: Pick<Config, "stateDir" | "store">,
  options: Pick<RedisStoreOptions, "warn" | "clock"> = {},
): Promise<number> {
  if (!store) {
    throw new UsageError(
      'The config has no "store". Add the Redis to copy to, and run this again.',
    );
  }
  const { readAllRecords } = await import("@underway/store-sqlite/internal");
  const { copyToRedis } = await import("@underway/store-redis/internal");
  return readAllRecords(
    stateDir,
    (records) => copyToRedis(records, { ...store, ...options }),
    options.clock,
  );
}
