import type { Address, Capabilities, Operation, RateLimit } from "@underway/delivery/channel";

/** Observed: edits are refused from about 4,000 characters, which may well mean bytes. */
export const MAX_TEXT_BYTES = 3900;
/** Observed: about 13,200 characters of blocks in one message are refused. */
export const MAX_BLOCKS_BYTES = 12_000;
/** From the Block Kit reference. */
export const MAX_TEXT_OBJECT_UNITS = 3000;
export const MAX_LABEL_UNITS = 75;
export const MAX_ROW_BUTTONS = 25;
export const MAX_LIST_INDENT = 8;
export const MAX_TABLE_ROWS = 100;
export const MAX_TABLE_COLUMNS = 20;
/** Observed: a second table in a message is refused, as `only_one_table_allowed`. */
export const MAX_TABLES = 1;
/** From the reference of the streaming and session methods. */
export const MAX_TASK_UNITS = 256;
export const MAX_TITLE_UNITS = 200;
/** From the manifest's reference. */
export const MAX_PROMPTS = 4;
/** Slack allows 1,000. It pages from the oldest, so small pages would take long to reach the newest. */
export const HISTORY_PAGE_SIZE = 500;

const MINUTE_MS = 60_000;
const STATUS_MS = 60 * MINUTE_MS;
/** Observed: a stream is closed after about five minutes, however often it is added to. */
const STREAM_MS = 4 * MINUTE_MS;

/** The floor of each method's published tier. Those of posting and of sessions are assumed. */
const PER_MINUTE: Readonly<Partial<Record<Operation, number>>> = {
  send: 300,
  edit: 50,
  remove: 50,
  upload: 100,
  setStatus: 50,
  setTitle: 20,
  readThread: 50,
  startStream: 20,
  appendStream: 100,
  stopStream: 20,
};

/** Adding and removing share the lower of their two tiers. */
export const REACTION_LIMIT = { key: "reactions", count: 20, perMs: MINUTE_MS } as const;

const POSTS: ReadonlySet<Operation> = new Set(["send", "upload", "startStream"]);

/** A user's id stands for the direct chat with that user. */
export function isDirect(chat: string): boolean {
  return /^[DUW][A-Z\d]+$/.test(chat);
}

/** Sessions and streams exist only in threads, and a stream in a channel is for one reader. */
export function capabilities({ thread, isGroup, extra }: Address): Capabilities {
  if (thread === undefined) return { buttons: true };
  const canStream = !isGroup || (extra?.user !== undefined && extra.team !== undefined);
  return { buttons: true, statusMs: STATUS_MS, ...(canStream && { streamMs: STREAM_MS }) };
}

/** Each operation is one method, whose allowance spans the workspace and is keyed by the operation. */
export function limits({ chat }: Address, operation: Operation): RateLimit[] {
  const count = PER_MINUTE[operation];
  if (count === undefined) return [];
  const method = { key: operation, count, perMs: MINUTE_MS };
  const channel = { key: `post:${chat}`, count: 1, perMs: 1000, burst: 1 };
  return POSTS.has(operation) ? [channel, method] : [method];
}
