import { z } from "zod";
import { codePoints } from "../code-points.ts";
import { parseBlocks } from "./blocks.ts";
import { Refusal } from "./errors.ts";
import * as limits from "./limits.ts";
import { flag, parse } from "./params.ts";
import type { Params } from "./params.ts";
import type { Content, Post } from "./post.ts";
import type { Room } from "./room.ts";
import type { Workspace } from "./workspace.ts";

const contentArguments = z.object({
  text: z.string().default(""),
  markdown_text: z.string().optional(),
  mrkdwn: flag.default(true),
  link_names: flag.default(false),
  parse: z.string().optional(),
});

const postArguments = z.object({
  channel: z.string(),
  thread_ts: z.string().optional(),
  unfurl_links: flag.default(true),
  unfurl_media: flag.default(true),
});

const messageArguments = z.object({ channel: z.string(), ts: z.string() });

const responseArguments = z.object({
  response_type: z.enum(["ephemeral", "in_channel"]).default("ephemeral"),
  replace_original: flag.default(true),
  delete_original: flag.default(false),
  thread_ts: z.string().optional(),
  markdown_text: z.never().optional(),
});

export function readContent(params: Params): Content {
  const { text, markdown_text, mrkdwn, ...rest } = parse(contentArguments, params);
  if (markdown_text !== undefined) {
    if ("text" in params || "blocks" in params) throw new Refusal("markdown_text_conflict");
    if (!markdown_text.trim()) throw new Refusal("no_text");
    return { text: "", blocks: parseBlocks([{ type: "markdown", text: markdown_text }]) };
  }
  const blocks = parseBlocks(params["blocks"] ?? []);
  if (!text.trim() && blocks.length === 0) throw new Refusal("no_text");
  return {
    text: Array.from(text).slice(0, limits.MAX_POST_TEXT).join(""),
    blocks,
    literal: !mrkdwn,
    linkNames: rest.link_names || rest.parse === "full",
  };
}

export function postMessage(workspace: Workspace, params: Params): object {
  const { channel, thread_ts, unfurl_links, unfurl_media } = parse(postArguments, params);
  const person = workspace.people.get(channel);
  const room = workspace.enter(person ? workspace.room("im", person).id : channel);
  if (thread_ts) room.checkThread(thread_ts, "cannot_reply_to_message");
  const post = workspace.publish(room, {
    content: readContent(params),
    threadTs: thread_ts || undefined,
    unfurls: unfurl_links || unfurl_media,
    metadata: params["metadata"],
  });
  return { channel: room.id, ts: post.ts, message: workspace.wire(post) };
}

/** The message that a call names, refused under `foreign` if it is not the app's own. */
export function ownPost(workspace: Workspace, params: Params, foreign: string): [Room, Post] {
  const { channel, ts } = parse(messageArguments, params);
  const room = workspace.enter(channel);
  const post = room.posts.get(ts);
  if (!post) throw new Refusal("message_not_found");
  if (!post.author.bot) throw new Refusal(foreign);
  return [room, post];
}

export function update(workspace: Workspace, params: Params): object {
  const [room, post] = ownPost(workspace, params, "cant_update_message");
  if (workspace.streams.get(post)?.state === "live") throw new Refusal("streaming_state_conflict");
  const content = readContent(params);
  if (codePoints(content.text) > limits.MAX_UPDATE_TEXT) throw new Refusal("msg_too_long");
  if (losesRichText(post.content, content)) throw new Refusal("block_mismatch");
  post.metadata = params["metadata"] ?? post.metadata;
  workspace.edit(room, post, content);
  return { channel: room.id, ts: post.ts, text: content.text, message: workspace.wire(post) };
}

/** Markdown counts as rich text, since that is what Slack turns it into. */
function losesRichText({ blocks: before }: Content, { blocks: after }: Content): boolean {
  if (before.length === 0 || after.length === 0) return false;
  const kept = after.some(({ type }) => type === "rich_text" || type === "markdown");
  return !kept && before.every(({ type }) => type === "rich_text");
}

export function deleteMessage(workspace: Workspace, params: Params): object {
  const [room, post] = ownPost(workspace, params, "cant_delete_message");
  workspace.remove(room, post);
  return { channel: room.id, ts: post.ts };
}

export function deleteFile(workspace: Workspace, params: Params): object {
  const file = workspace.files.get(parse(z.object({ file: z.string() }), params).file);
  if (!file) throw new Refusal("file_not_found");
  workspace.removeFile(file);
  return {};
}

export function postEphemeral(workspace: Workspace, params: Params): object {
  const { channel, thread_ts, user } = parse(postArguments.extend({ user: z.string() }), params);
  const room = workspace.enter(channel);
  const present = room.type === "im" ? room.owner.id === user : workspace.people.has(user);
  if (!present) throw new Refusal("user_not_in_channel");
  if (thread_ts) room.checkThread(thread_ts);
  const post = workspace.compose({ content: readContent(params), threadTs: thread_ts });
  room.ephemerals.push({ userId: user, post });
  const latest = [...workspace.interactions.values()].findLast(
    (each) => each.room === room && each.userId === user,
  );
  if (latest) latest.press.note ??= noteOf(workspace, post);
  return { message_ts: post.ts };
}

/** Answers a press through its `response_url`. */
export function respond(workspace: Workspace, params: Params, id: string): object {
  const interaction = workspace.interactions.get(id);
  if (!interaction || workspace.now() - interaction.at >= limits.RESPONSE_URL_LIFE_MS) {
    throw new Refusal("expired_url", { status: 404 });
  }
  if (++interaction.responses > limits.MAX_RESPONSES)
    throw new Refusal("used_url", { status: 404 });
  const { room, post, userId, press } = interaction;
  const response = parse(responseArguments, params);
  const original = { ...params, channel: room.id, ts: post.ts };
  if (response.delete_original) deleteMessage(workspace, original);
  else if (response.replace_original) update(workspace, original);
  else if (response.response_type === "in_channel") postMessage(workspace, original);
  else {
    const note = workspace.compose({ content: readContent(params), threadTs: response.thread_ts });
    room.ephemerals.push({ userId, post: note });
    press.note = noteOf(workspace, note);
  }
  return {};
}

function noteOf(workspace: Workspace, post: Post): string {
  const { text, cards } = workspace.view(post);
  return text || cards.map((card) => card.text).join("\n");
}
