import type { Address } from "./address.ts";
import { Connection } from "./connection.ts";
import { isAway } from "./errors.ts";
import { MAX_DOWN_AFTER_MS } from "./limits.ts";

/**
 * Asks every Sentinel about the primary, since the client tries them in turn and hides why one
 * failed. Throws if none knows it. Resolves to whatever could prevent or slow a failover.
 */
export async function inspectSentinels({ watched }: Address): Promise<readonly string[]> {
  if (!watched) return [];
  const results = await Promise.allSettled(
    watched.sentinels.map((sentinel) => inspectSentinel(sentinel, watched.primary)),
  );
  const errors = results.flatMap((it) => (it.status === "rejected" ? [it.reason as Error] : []));
  if (errors.length === results.length) throw errors.find((it) => !isAway(it)) ?? errors[0];
  const risks = results.flatMap((it) => (it.status === "fulfilled" ? it.value : []));
  if (results.length === 1) {
    risks.push("Only one Sentinel is listed, so Redis cannot be found without it. List them all.");
  }
  return [...errors.map(({ message }) => message), ...new Set(risks)];
}

async function inspectSentinel(sentinel: Address, primary: string): Promise<string[]> {
  const connection = new Connection(sentinel);
  await connection.open();
  try {
    const fields = (await connection.call("SENTINEL", "MASTER", primary)) as string[];
    const field = (name: string): number => Number(fields[fields.indexOf(name) + 1]);
    const risks: string[] = [];
    if (field("down-after-milliseconds") > MAX_DOWN_AFTER_MS) {
      risks.push(
        `A failover of "${primary}" would outlast the leases, and cut off the runs at work. Set Sentinel's "down-after-milliseconds" to ${MAX_DOWN_AFTER_MS} or less.`,
      );
    }
    if (field("num-other-sentinels") < 2) {
      risks.push(
        `Fewer than three Sentinels watch "${primary}", so losing one can prevent a failover. Run three, on separate machines.`,
      );
    }
    await connection.call("SENTINEL", "CKQUORUM", primary).catch((error: Error) => {
      risks.push(error.message);
    });
    return risks;
  } finally {
    connection.destroy();
  }
}
