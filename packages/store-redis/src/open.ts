import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@underway/host";
import { parseAddress } from "./address.ts";
import { Connection } from "./connection.ts";
import { AwayError, ReplyLostError } from "./errors.ts";
import { inboxOf } from "./inbox.ts";
import { leasesOf } from "./leases.ts";
import { RECONNECT_EVERY_MS } from "./limits.ts";
import { recordsOf } from "./records.ts";
import { FORMAT, script } from "./script.ts";
import { inspectServer } from "./server.ts";
import { Session } from "./session.ts";

const MARK = script(`return redis.call('SET', key('format'), ${FORMAT})`);

type SharedStore = Required<Omit<Store, "volatile">>;

export interface RedisStoreOptions {
  /** `redis://user:password@host:6379/0`, or `rediss://` for TLS. Only the host is required. */
  readonly url: string;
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
 * cannot be reached or written to, or holds a newer format. From then on, calls reject while the
 * server is away, and the store reconnects by itself.
 */
export async function openRedisStore(options: RedisStoreOptions): Promise<SharedStore> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await openOnce(options);
    } catch (error) {
      const isAway = error instanceof AwayError || error instanceof ReplyLostError;
      if (!isAway || options.waitUntil?.aborted !== false) throw error;
      if (attempt === 1) options.warn?.(`${error.message} This node is waiting for it.`);
      await sleep(RECONNECT_EVERY_MS);
    }
  }
}

async function openOnce(options: RedisStoreOptions): Promise<SharedStore> {
  const { url, prefix = "underway:", warn, clock } = options;
  const connection = new Connection(parseAddress(url));
  const session = new Session({ connection, prefix, clock });
  await connection.open();
  try {
    const warnings = await inspectServer(connection);
    await session.run(MARK);
    for (const warning of warnings) warn?.(warning);
  } catch (error) {
    connection.destroy();
    throw error;
  }
  return {
    ...recordsOf(session),
    inbox: inboxOf(session),
    leases: leasesOf(session),
    close: () => connection.close(),
  };
}
