// Jobs that are stored under an account which nobody serves, because it was renamed or removed.
import type { Logger } from "@underway/core";
import { LEASE_MS } from "../cluster/lease-hold.ts";
import { isJobRecord } from "../store/job-record.ts";
import { JOBS, type Records } from "../store/records.ts";
import { piecesOf } from "../store/run-files.ts";
import type { Store } from "../store/store.ts";

interface OrphanContext {
  /** The host's own store, and not a lease's. */
  readonly store: Store;
  readonly logger: Logger;
  readonly isServed: (account: string) => boolean;
}

async function orphanedAccounts({ store, isServed }: OrphanContext): Promise<string[]> {
  return ((await store.accounts?.(JOBS)) ?? []).filter((account) => !isServed(account));
}

/** Moves to `account` the jobs that its bot left under another name, with their files. Rejects if that fails. */
export async function adoptOrphans(
  account: string,
  records: Records,
  context: OrphanContext,
): Promise<void> {
  const { store, logger } = context;
  if (records.botId === undefined) return;
  for (const other of await orphanedAccounts(context)) {
    if (other.split("/")[0] !== account.split("/")[0]) continue;
    const own = (await store.list(other, JOBS)).flatMap(({ key, value: job }) =>
      isJobRecord(job) && job.bot === records.botId ? { key, job } : [],
    );
    if (own.length === 0) continue;

    const lease = await store.leases?.acquire(other, account, LEASE_MS);
    if (store.leases && !lease) throw new Error(`Its bot is still served as ${other}`);
    try {
      const files = own.flatMap(({ job }) => piecesOf(job));
      for (const pieces of files) {
        const copies = records.files.copy(pieces, (place) => store.read(other, place));
        for await (const change of copies) await records.write(change);
      }
      await records.write(
        ...own.flatMap(({ key, job }) => [
          records.jobs.put(key, job),
          records.claimed(job.message),
        ]),
      );
      await (lease?.store ?? store).write(other, [
        ...own.map(({ key }) => records.jobs.delete(key)),
        ...files.flatMap((it) => records.files.delete(it)),
      ]);
    } finally {
      await lease?.release();
    }
    logger.info({ count: own.length }, `Took over the messages that this bot left as ${other}`);
  }
}

/** Names each account whose unfinished chats nobody will finish. It never rejects. */
export async function logOrphans(context: OrphanContext): Promise<void> {
  const { store, logger } = context;
  try {
    const accounts = await orphanedAccounts(context);
    const held = accounts.length > 0 ? await store.leases?.holders(accounts) : undefined;
    for (const account of accounts.filter((it) => !held?.has(it))) {
      logger.warn(
        { account },
        `${account} has unfinished messages, but is not served here. Their chats stay as they are until its bot is served again`,
      );
    }
  } catch (error) {
    logger.debug({ error }, "The store could not be searched for accounts that are not served");
  }
}
