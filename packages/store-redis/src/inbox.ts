import type { Inbox, InboxItem, Posted } from "@underway/host";
import { Connection } from "./connection.ts";
import { decode, encode } from "./json.ts";
import { BLOCK_MS, MAX_INBOX_ITEMS } from "./limits.ts";
import { script } from "./script.ts";
import type { Session } from "./session.ts";

const POST = script(`
if redis.call('EXISTS', key(call.mark)) == 1 then
  -- A write, so that WAIT also waits for the first post, which may be unconfirmed.
  redis.call('INCR', key(call.mark))
  return 0
end
if redis.call('XLEN', key(call.stream)) >= ${MAX_INBOX_ITEMS} then return redis.error_reply('FULL inbox') end
redis.call('XADD', key(call.stream), '*', 'id', call.id, 'payload', call.payload)
if call.rememberMs > 0 then redis.call('SET', key(call.mark), 1, 'PX', math.ceil(call.rememberMs)) end
return 1
`);

const RESTORE = script(
  `return redis.call('XADD', key(call.stream), '*', 'id', call.id, 'payload', call.payload)`,
);

const REMEMBER = script(
  `return redis.call('SET', key(call.mark), 1, 'PX', math.ceil(call.keepMs))`,
);

const TAKE = script(`
if not held then return FENCED end
return redis.call('XRANGE', key(call.stream), '(' .. call.after, '+', 'COUNT', 1)[1]
`);

const REMOVE = script(`
if not held then return FENCED end
return redis.call('XDEL', key(call.stream), call.position)
`);

type StreamEntry = [position: string, fields: ["id", string, "payload", string]];

const streamOf = (account: string): string => `inbox:${encode(account)}`;
const markOf = (account: string, id: string): string => `posted:${encode([account, id])}`;

/** A stream for each account. */
export function inboxOf(session: Session): Inbox {
  return {
    async post(account, { id, payload }, rememberMs) {
      const item = { id: encode(id), payload: encode(payload), rememberMs };
      const keys = { stream: streamOf(account), mark: markOf(account, id) };
      return (await session.run(POST, { ...keys, ...item })) === 1;
    },
    read: (account, signal) => readStream(session, streamOf(account), signal),
  };
}

/** Adds an item that another store had accepted, so it is refused neither as a repeat nor for room. */
export function restorePost(session: Session, account: string, posted: Posted): Promise<unknown> {
  const item = { id: encode(posted.id), payload: encode(posted.payload) };
  return session.run(RESTORE, { stream: streamOf(account), ...item });
}

/** Has a post with this id ignored for `keepMs`. */
export function rememberPost(
  session: Session,
  account: string,
  id: string,
  keepMs: number,
): Promise<unknown> {
  return session.run(REMEMBER, { mark: markOf(account, id), keepMs });
}

/** Items are taken by a script, which checks the lease. The blocking read only says when to look. */
async function* readStream(
  session: Session,
  stream: string,
  signal: AbortSignal,
): AsyncGenerator<InboxItem> {
  if (signal.aborted) return;
  const { connection, prefix } = session.space;
  const waiting = new Connection(connection.address);
  const stop = (): void => waiting.destroy();
  signal.addEventListener("abort", stop);
  try {
    await waiting.open();
    let after = "0-0";
    while (!signal.aborted) {
      const entry = (await session.run(TAKE, { stream, after })) as StreamEntry | null;
      if (signal.aborted) return;
      if (!entry) {
        await waiting.call(
          "XREAD",
          "COUNT",
          1,
          "BLOCK",
          BLOCK_MS,
          "STREAMS",
          prefix + stream,
          after,
        );
        continue;
      }
      const [position, [, id, , payload]] = entry;
      after = position;
      yield {
        id: String(decode(id)),
        payload: decode(payload),
        async remove() {
          await session.run(REMOVE, { stream, position });
        },
      };
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}
