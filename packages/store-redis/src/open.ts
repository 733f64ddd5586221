import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@underway/host";
import { parseAddress } from "./address.ts";
import { Connection } from "./connection.ts";
import { isAway } from "./errors.ts";
import { migrate } from "./format.ts";
import { inboxOf } from "./inbox.ts";
import { leasesOf } from "./leases.ts";
import { RECONNECT_EVERY_MS } from "./limits.ts";
import { recordsOf } from "./records.ts";
import { inspectSentinels } from "./sentinels.ts";
import { inspectServer } from "./server.ts";
import { Session, type Space } from "./session.ts";

type SharedStore = Required<Omit<Store, "volatile">>;

export interface RedisStoreOptions {
  /** `redis://user:password@host:6379/0`, or `rediss://` for TLS. Only the host is required. */
  readonly url: string;
  /**
   * The URLs of the Sentinels to ask for the primary, all with the same scheme, user and password.
   * The host of `url` is then the name by which they know it.
   */
  readonly sentinels?: readonly string[];
  /** How many replicas must have a write before it counts. The default is 1 with `sentinels`, else 0. */
  readonly waitForReplicas?: number;
  /** Starts every key, so that deployments can share a server. The default is `underway:`. */
  readonly prefix?: string;
  /** Told, while opening, of each setting of the server that could lose accepted messages. */
  readonly warn?: (warning: string) => void;
  /** Until this aborts, a server that is away is waited for, and `warn` is told so once. */
  readonly waitUntil?: AbortSignal;
  /** What records and the list of nodes lapse by. The default is the server's clock. */
  readonly clock?: { now(): number };
}

/**
 * Opens a store that several nodes can share, in Redis 7 or later, or Valkey. Rejects if the server
 * cannot be reached or written to, holds a newer format, or holds an older one that is in use. From
 * then on, calls reject while the server is away, and the store reconnects by itself.
 */
export async function openRedisStore(options: RedisStoreOptions): Promise<SharedStore> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await openOnce(options);
    } catch (error) {
      if (!isAway(error) || options.waitUntil?.aborted !== false) throw error;
      if (attempt === 1) options.warn?.(`${(error as Error).message} This node is waiting for it.`);
      await sleep(RECONNECT_EVERY_MS);
    }
  }
}

async function openOnce(options: RedisStoreOptions): Promise<SharedStore> {
  const { space, warnings } = await connect(options);
  const session = new Session(space);
  try {
    await migrate(session);
    for (const warning of warnings) options.warn?.(warning);
  } catch (error) {
    space.connection.destroy();
    throw error;
  }
  return {
    ...recordsOf(session),
    inbox: inboxOf(session),
    leases: leasesOf(session),
    close: () => space.connection.close(),
  };
}

/** Reaches the primary and checks its settings, without touching any key. */
export async function connect(
  options: RedisStoreOptions,
): Promise<{ space: Space; warnings: readonly string[] }> {
  const { url, sentinels, prefix = "underway:", clock } = options;
  const address = parseAddress(url, sentinels);
  const replicas = options.waitForReplicas ?? (address.watched ? 1 : 0);
  const ofSentinels = await inspectSentinels(address);
  const connection = new Connection(address, replicas);
  await connection.open();
  try {
    const warnings = [...ofSentinels, ...(await inspectServer(connection, replicas))];
    return { space: { connection, prefix, clock }, warnings };
  } catch (error) {
    connection.destroy();
    throw error;
  }
}
