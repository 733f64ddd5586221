import { randomUUID } from "node:crypto";
import type { Place, Posted } from "@underway/host";
import { RedisError } from "./errors.ts";
import { markAsCurrent, markIfUnused } from "./format.ts";
import { rememberPost, restorePost } from "./inbox.ts";
import { hasKey, scanKeys } from "./keys.ts";
import { COPY_RECORDS } from "./limits.ts";
import { connect, type RedisStoreOptions } from "./open.ts";
import { recordsOf } from "./records.ts";
import { COPYING, script } from "./script.ts";
import { Session } from "./session.ts";

/** The keys that hold records or webhook requests. Any others under the prefix are left alone. */
const CONTENTS = /^(?:(?:values|order|posted):\[|inbox:"|lapses$)/;
/** The tables in which the host keeps its inbox, if its store has none. */
const INBOX_TABLES = { items: "inbox", ids: "posted" } as const;

const IS_UNFINISHED = script(`return unfinished`);
const DELETE = script(`for _, name in ipairs(call.keys) do redis.call('DEL', key(name)) end`);

interface CopiedRecord extends Place {
  readonly account: string;
  readonly value: unknown;
  /** How much longer it is kept, or `undefined` for good. */
  readonly keepMs: number | undefined;
}

/**
 * Fills an empty store with `records`, in their order, and resolves to how many there were. Until
 * the last is in, the store refuses every other caller. A copy that did not finish is replaced.
 */
export async function copyToRedis(
  records: Iterable<CopiedRecord>,
  options: RedisStoreOptions,
): Promise<number> {
  const { space, warnings } = await connect(options);
  try {
    const copy = `${COPYING} ${randomUUID()}`;
    await begin(new Session({ ...space, copy: "any" }), copy);
    for (const warning of warnings) options.warn?.(warning);
    const session = new Session({ ...space, copy });
    for await (const keys of scanKeys(session, CONTENTS)) await session.run(DELETE, { keys });

    let count = 0;
    const batch: CopiedRecord[] = [];
    const send = (): Promise<unknown> => Promise.all(batch.splice(0).map((it) => add(session, it)));
    for (const record of records) {
      batch.push(record);
      if (++count % COPY_RECORDS === 0) await send();
    }
    await send();
    await markAsCurrent(session);
    return count;
  } finally {
    space.connection.destroy();
  }
}

async function begin(session: Session, copy: string): Promise<void> {
  const { connection, prefix } = session.space;
  if (!(await session.run(IS_UNFINISHED)) && (await hasKey(session, CONTENTS))) {
    throw new RedisError(
      connection.address,
      `already holds state under the prefix "${prefix}", so nothing was copied. Choose another prefix or database`,
    );
  }
  if (await markIfUnused(session, copy)) return;
  throw new RedisError(connection.address, "has an Underway running on it. Stop every node first");
}

function add(session: Session, { account, ...record }: CopiedRecord): Promise<unknown> {
  switch (record.table) {
    case INBOX_TABLES.items:
      return restorePost(session, account, Object(record.value) as Posted);
    case INBOX_TABLES.ids:
      return rememberPost(session, account, record.key, record.keepMs ?? 1);
    default:
      return recordsOf(session).write(account, [{ op: "put", ...record }]);
  }
}
