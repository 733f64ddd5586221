import { AwayError } from "./errors.ts";
import { hasKey } from "./keys.ts";
import { FORMAT, script } from "./script.ts";
import type { Session } from "./session.ts";

const READ = script(`return format`);

/** Sets the key `format`, unless a node is listed. */
const MARK_IF_UNUSED = script(`
for _, entry in ipairs(redis.call('HVALS', key('members'))) do
  if cjson.decode(entry).lapsesAt > now then return 0 end
end
redis.call('SET', key('format'), call.format)
return 1
`);

const MARK = script(`return redis.call('SET', key('format'), ${FORMAT})`);

/**
 * Brings the store to today's format. Format 2 only adds tables and optional fields, so the
 * migration is one write: the number, which keeps out versions that would ignore them.
 */
export async function migrate(session: Session): Promise<void> {
  const format = Number(await session.run(READ));
  if (format === FORMAT) return markAsCurrent(session);
  if (await markIfUnused(session, `${FORMAT}`)) return;
  // Another node of this version may have come first.
  if (Number(await session.run(READ)) === FORMAT) return;
  throw new AwayError(
    session.space.connection.address,
    `holds state that has format ${format}, and an older Underway is running on it. Stop every older node, so that it can be migrated to format ${FORMAT}`,
  );
}

export async function markAsCurrent(session: Session): Promise<void> {
  await session.run(MARK);
}

/** Resolves to `false`, and changes nothing, if a node is running on the store. */
export async function markIfUnused(session: Session, format: string): Promise<boolean> {
  // A node that is shutting down has left the list, but still holds its leases.
  if (await hasKey(session, /^lease:"/)) return false;
  return (await session.run(MARK_IF_UNUSED, { format })) === 1;
}
