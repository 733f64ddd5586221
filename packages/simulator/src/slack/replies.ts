import { z } from "zod";
import { Refusal } from "./errors.ts";
import { MAX_PAGE } from "./limits.ts";
import { flag, parse } from "./params.ts";
import type { Params } from "./params.ts";
import type { Workspace } from "./workspace.ts";

const timestamp = z.string().regex(/^\d+(\.\d+)?$/);

const query = z.object({
  channel: z.string(),
  ts: z.string(),
  oldest: timestamp.optional(),
  latest: timestamp.optional(),
  inclusive: flag.default(false),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE).default(MAX_PAGE),
  cursor: z.coerce.number({ error: "is not a cursor" }).int().min(0).default(0),
});

/** A thread, oldest first. Its root comes first whatever the range. */
export function replies(workspace: Workspace, params: Params): object {
  const { channel, ts, oldest, latest, inclusive, limit, cursor } = parse(query, params);
  const room = workspace.enter(channel);
  workspace.requireScope(room.type === "im" ? "im:history" : "channels:history");

  const thread = [...room.posts.values()].filter((it) => it.ts === ts || it.threadTs === ts);
  if (thread.length === 0) throw new Refusal("thread_not_found");
  const ascend = (from: string | undefined, to: string | undefined): boolean =>
    from === undefined || to === undefined || (from === to ? inclusive : Number(from) < Number(to));
  const found = thread.filter(
    (post) => post.ts === ts || (ascend(oldest, post.ts) && ascend(post.ts, latest)),
  );

  const end = cursor + Math.min(limit, workspace.pageSize);
  const has_more = end < found.length;
  return {
    messages: found.slice(cursor, end).map((post) => workspace.wire(post)),
    has_more,
    ...(has_more && { response_metadata: { next_cursor: String(end) } }),
  };
}
