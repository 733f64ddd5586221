import type { Address } from "./address.ts";
import { MAX_INBOX_ITEMS, REPLICA_WAIT_MS, SILENCE_MS } from "./limits.ts";

/** The message says why, and what to do. It has no `cause`, which could hold a password or a record. */
export class RedisError extends Error {
  constructor({ name }: Address, words: string) {
    super(`${name} ${words}.`);
  }
}

/** The call was sent, so it may have taken effect. */
export class ReplyLostError extends RedisError {}

export const HUNG_UP = "closed the connection";

/** Stands for the address's `setting`. */
const SETTING = "<setting>";

/** By the message of the server, of one of our scripts, of the client or of the system. */
const WORDS: readonly (readonly [RegExp, string])[] = [
  [/^WRONGPASS/, `refused the user or password. Correct them in ${SETTING}`],
  [/^NOAUTH/, `needs a password. Put it in ${SETTING}, as in redis://:password@host`],
  [/^OOM/, "is out of memory. Raise its maxmemory"],
  [/^MISCONF/, "cannot save to its disk, and so refuses writes. Check that the disk has room"],
  [/^READONLY/, `is a read-only replica. Name the primary in ${SETTING}`],
  [
    /^UNCONFIRMED/,
    `had too few replicas confirm a call within ${REPLICA_WAIT_MS / 1000} s. Check its replicas, or lower the store's waitForReplicas`,
  ],
  [/^NOREPLICAS/, "has fewer replicas than its min-replicas-to-write. Check its replicas"],
  [/^All sentinels are unreachable/, "cannot be found, because no Sentinel says where it is"],
  [/No such master/, "watches no primary with the name that is the host of the store's URL"],
  [/unknown command .SENTINEL/i, `is an ordinary Redis. Check the port in ${SETTING}`],
  [
    /^NOQUORUM/,
    "reaches too few other Sentinels to agree on a failover. Check that they are running",
  ],
  [/^LOADING/, "is still loading its data"],
  [/DB index is out of range/, `has no database with the number that ends ${SETTING}`],
  [/^FENCED/, "refused the call, because this node's lease on the account has ended"],
  [/^FULL/, `already holds ${MAX_INBOX_ITEMS} waiting items for this account, and takes no more`],
  [
    /^FORMAT (\d+) (\d+).*/s,
    "holds state that has format $1, and this Underway reads up to format $2. Upgrade Underway, or change the store's prefix",
  ],
  [
    /^UNFINISHED/,
    'holds a copy that is not finished. Wait for "underway store copy", or run it again',
  ],
  [/^OVERTAKEN/, "no longer holds this copy: another has begun, or its data was lost"],
  [/^FOREIGN/, "holds another program's keys under the store's prefix. Choose another prefix"],
  [/ECONNREFUSED/, `refused the connection. Check that it is running, and ${SETTING}`],
  [/ENOTFOUND|EAI_AGAIN/, `cannot be found. Check the host's name in ${SETTING}`],
  [/^Socket timeout|ETIMEDOUT/, `did not answer within ${SILENCE_MS / 1000} s`],
  [/^Protocol error/, `did not answer as Redis does. Check the port in ${SETTING}`],
  [/ECONNRESET|EPIPE|^Connection is closed/, HUNG_UP],
];

const AWAY =
  /^LOADING|^UNCONFIRMED|^NOREPLICAS|^All sentinels|ECONN|EPIPE|ENOTFOUND|EAI_AGAIN|UNREACH|ETIMEDOUT|^Socket timeout|^Connection is closed/;

/** The server is not there, or not ready, which waiting may cure. */
export class AwayError extends RedisError {}

export const isAway = (error: unknown): boolean =>
  error instanceof AwayError || error instanceof ReplyLostError;

/** The error for a failure that came with no doubt about a call. */
export function errorFor(cause: unknown, address: Address, hint = ""): RedisError {
  const { message = "", code = "" } = Object(cause) as { message?: string; code?: string };
  // For a moment, Sentinel can name a primary that has just been replaced.
  const isFailingOver = address.watched !== undefined && message.startsWith("READONLY");
  return new (isFailingOver || AWAY.test(message || code) ? AwayError : RedisError)(
    address,
    wordsFor(cause, address) + hint,
  );
}

/** Puts what went wrong into words for the person who runs the bot. */
export function wordsFor(error: unknown, { setting, options: { password } }: Address): string {
  const { message = "", code = "" } = Object(error) as { message?: string; code?: string };
  // A host with several addresses fails with a code alone.
  const text = message || code;
  for (const [pattern, words] of WORDS) {
    const found = pattern.exec(text);
    if (found) return found[0].replace(pattern, words).replace(SETTING, setting);
  }
  const shown = password ? text.replaceAll(password, "********") : text;
  return `cannot be used: ${shown.trim().replace(/\.$/, "")}`;
}
