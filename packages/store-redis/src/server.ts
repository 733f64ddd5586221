import type { Connection } from "./connection.ts";
import { RedisError, ReplyLostError } from "./errors.ts";

const OLDEST_MAJOR_VERSION = 7;

/** Throws if the server cannot hold the store. Resolves to its settings that could lose records. */
export async function inspectServer(
  connection: Connection,
  replicas: number,
): Promise<readonly string[]> {
  const { address } = connection;
  const info = String(await ifAllowed(connection.call("INFO")));
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:(.*)$`, "m").exec(info)?.[1];

  const version = field("redis_version");
  if (version && Number.parseInt(version, 10) < OLDEST_MAJOR_VERSION) {
    throw new RedisError(address, `is version ${version}. Use ${OLDEST_MAJOR_VERSION} or later`);
  }
  if (field("cluster_enabled") === "1") {
    throw new RedisError(address, "is in cluster mode. Use a server that has one primary");
  }

  if (field("redis_mode") === "sentinel" || field("server_mode") === "sentinel") {
    throw new RedisError(
      address,
      "is a Sentinel. List it in the store's sentinels, and make the primary's name the host of the store's URL",
    );
  }

  const risks: string[] = [];
  const connected = Number(field("connected_slaves"));
  if (address.watched && connected <= replicas) {
    risks.push(
      `has ${connected} of the ${replicas + 1} replicas that it needs to go on after a failover. Add replicas`,
    );
  }
  if (field("aof_enabled") === "0") {
    risks.push(
      'keeps no log of writes, so its restart loses accepted messages. Set "appendonly yes"',
    );
  } else {
    const setting = await ifAllowed(connection.call("CONFIG", "GET", "appendfsync"));
    if (Array.isArray(setting) && /^(?:everysec|no)$/.test(String(setting[1]))) {
      risks.push('can lose the latest accepted messages in a power cut. Set "appendfsync always"');
    }
  }
  if (Number(field("maxmemory")) > 0 && field("maxmemory_policy") !== "noeviction") {
    risks.push(
      'evicts keys when it is full, which can lose or repeat messages. Set "maxmemory-policy noeviction"',
    );
  }
  return risks.map((risk) => `${address.name} ${risk}.`);
}

/** A managed server may hide its settings. */
function ifAllowed(call: Promise<unknown>): Promise<unknown> {
  return call.catch((error: unknown) => {
    if (error instanceof ReplyLostError) throw error;
  });
}
