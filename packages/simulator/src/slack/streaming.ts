import { z } from "zod";
import { TEAM_ID } from "./app.ts";
import { parseBlocks } from "./blocks.ts";
import type { Block } from "./blocks.ts";
import { Refusal } from "./errors.ts";
import { STREAM_LIFE_MS } from "./limits.ts";
import { ownPost } from "./messages.ts";
import { parse } from "./params.ts";
import type { Params } from "./params.ts";
import type { Post } from "./post.ts";
import { sessionStatus, showStatus } from "./sessions.ts";
import { abandonTasks, grow } from "./stream.ts";
import type { Stream } from "./stream.ts";
import type { Workspace } from "./workspace.ts";

const startArguments = z.object({
  channel: z.string(),
  thread_ts: z.string().default(""),
  recipient_user_id: z.string().optional(),
  recipient_team_id: z.string().optional(),
  task_display_mode: z.enum(["timeline", "plan"]).optional(),
});

export function startStream(workspace: Workspace, params: Params): object {
  const { channel, thread_ts: threadTs, ...to } = parse(startArguments, params);
  const room = workspace.enter(channel);
  room.checkThread(threadTs);
  if (room.type !== "im") {
    if (!to.recipient_user_id) throw new Refusal("missing_recipient_user_id");
    if (!to.recipient_team_id) throw new Refusal("missing_recipient_team_id");
    if (!workspace.people.has(to.recipient_user_id)) throw new Refusal("user_not_found");
    if (to.recipient_team_id !== TEAM_ID) throw new Refusal("team_not_found");
  }
  const stream: Stream = { room, threadTs, state: "live" };
  const blocks = grow(stream, [], params);
  const post = workspace.publish(room, { content: { text: "", blocks }, threadTs });
  workspace.streams.set(post, stream);
  if (workspace.agent) showStatus(room, threadTs, "processing");
  return { channel, ts: post.ts };
}

export function appendStream(workspace: Workspace, params: Params): object {
  const [post, stream] = liveStream(workspace, params);
  if (!("chunks" in params || "markdown_text" in params)) throw new Refusal("no_text");
  workspace.edit(stream.room, post, {
    text: "",
    blocks: grow(stream, post.content.blocks, params),
  });
  return { channel: stream.room.id, ts: post.ts };
}

export function stopStream(workspace: Workspace, params: Params): object {
  const [post, stream] = liveStream(workspace, params);
  const status = parse(sessionStatus, params["session_status"] ?? "active", "invalid_status");
  const footer = parseBlocks(params["blocks"] ?? []);
  const blocks = [...grow(stream, post.content.blocks, params), ...footer];
  post.metadata = params["metadata"];
  end(workspace, post, stream, blocks);
  if (workspace.agent) showStatus(stream.room, stream.threadTs, status);
  return { channel: stream.room.id, ts: post.ts, message: workspace.wire(post) };
}

/** Ends the streams whose time is up. It runs before every call and every look at a chat. */
export function expireStreams(workspace: Workspace): void {
  for (const [post, stream] of workspace.streams) {
    if (stream.state !== "live" || workspace.now() - post.sentAt < STREAM_LIFE_MS) continue;
    end(workspace, post, stream);
    if (workspace.agent) showStatus(stream.room, stream.threadTs, "active");
  }
}

/** Ends a thread's streams for a person who pressed Stop, and returns their ids. */
export function interruptStreams(workspace: Workspace, threadTs: string): string[] {
  return [...workspace.streams]
    .filter(([, stream]) => stream.state === "live" && stream.threadTs === threadTs)
    .map(([post, stream]) => {
      end(workspace, post, stream);
      stream.state = "stopped_by_user";
      return post.ts;
    });
}

function end(
  workspace: Workspace,
  post: Post,
  stream: Stream,
  blocks: readonly Block[] = post.content.blocks,
): void {
  stream.state = "ended";
  workspace.edit(stream.room, post, { text: "", blocks: abandonTasks(blocks) });
}

function liveStream(workspace: Workspace, params: Params): [Post, Stream] {
  const [, post] = ownPost(workspace, params, "message_not_owned_by_app");
  const stream = workspace.streams.get(post);
  if (stream?.state === "live") return [post, stream];
  const stopped = stream?.state === "stopped_by_user";
  throw new Refusal(stopped ? "stopped_by_user" : "message_not_in_streaming_state");
}
