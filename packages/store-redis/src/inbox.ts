import type { Inbox, InboxItem } from "@underway/host";
import { Connection } from "./connection.ts";
import { decode, encode } from "./json.ts";
import { BLOCK_MS, MAX_INBOX_ITEMS } from "./limits.ts";
import { script } from "./script.ts";
import type { Session } from "./session.ts";

const POST = script(`
if redis.call('EXISTS', key(call.mark)) == 1 then return 0 end
if redis.call('XLEN', key(call.stream)) >= ${MAX_INBOX_ITEMS} then return redis.error_reply('FULL inbox') end
redis.call('XADD', key(call.stream), '*', 'id', call.id, 'payload', call.payload)
if call.rememberMs > 0 then redis.call('SET', key(call.mark), 1, 'PX', math.ceil(call.rememberMs)) end
return 1
`);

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

/** A stream for each account. */
export function inboxOf(session: Session): Inbox {
  return {
    async post(account, { id, payload }, rememberMs) {
      const item = { id: encode(id), payload: encode(payload), rememberMs };
      const keys = { stream: streamOf(account), mark: `posted:${encode([account, id])}` };
      return (await session.run(POST, { ...keys, ...item })) === 1;
    },
    read: (account, signal) => readStream(session, streamOf(account), signal),
  };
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
