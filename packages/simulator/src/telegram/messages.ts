import { isDeepStrictEqual } from "node:util";
import type { Formatted } from "./entities.ts";
import { badRequest } from "./errors.ts";
import { readKeyboard } from "./keyboard.ts";
import { DELETE_DEADLINE_MS, REACTIONS } from "./limits.ts";
import { Params } from "./params.ts";
import { hasWebLink } from "./post.ts";
import type { Content, Post } from "./post.ts";
import { readRich } from "./rich.ts";
import type { Room } from "./room.ts";
import { readCaption, readText } from "./text.ts";
import { readDocument } from "./files.ts";
import { wireMessage } from "./wire.ts";
import type { Invocation } from "./world.ts";

/** An edit replaces all that was rich in a message. */
const NO_BLOCKS = { blocks: undefined, tables: undefined };

export function sendMessage(call: Invocation): object {
  return send(call, () => withPreview(readText(call.params, "sendMessage"), call.params));
}

export function sendRichMessage(call: Invocation): object {
  return send(call, () => richContent(call.params));
}

export function sendDocument(call: Invocation): object {
  return send(call, () => ({ ...readCaption(call.params), file: readDocument(call) }));
}

export function editMessageText(call: Invocation): object {
  return edit(call, (post) => {
    if (post.file) throw badRequest("there is no text in the message to edit");
    if (call.params.has("rich_message")) return richContent(call.params);
    return withPreview(readText(call.params, "editMessageText"), call.params);
  });
}

export function editMessageReplyMarkup(call: Invocation): object {
  return edit(call, () => ({}));
}

export function deleteMessage({ world, bot, params }: Invocation): true {
  const room = world.enter(bot, params);
  const post = find(room, params, "delete");
  const allowed =
    post.from === bot.user ||
    room.type === "private" ||
    room.standings.get(bot) === "administrator";
  if (!allowed || world.now() - post.sentAt >= DELETE_DEADLINE_MS) {
    throw badRequest("message can't be deleted");
  }
  room.remove(post);
  return true;
}

/** A new reaction replaces the bot's last, and an empty list clears it. */
export function setMessageReaction({ world, bot, params }: Invocation): true {
  const room = world.enter(bot, params);
  const { id } = find(room, params, "react");
  const [first, ...others] = params.list("reaction") ?? [];
  if (others.length > 0) throw badRequest("REACTIONS_TOO_MANY");
  if (first === undefined) {
    room.reactions.delete(id);
    return true;
  }
  const emoji = Params.of(first, "ReactionType").string("emoji") ?? "";
  if (!REACTIONS.includes(emoji)) throw badRequest("REACTION_INVALID");
  room.reactions.set(id, emoji);
  return true;
}

function send({ world, bot, params }: Invocation, read: () => Omit<Content, "from">): object {
  const room = world.enter(bot, params);
  const topicId =
    params.integer(room.isChannelDirect ? "direct_messages_topic_id" : "message_thread_id") ||
    undefined;
  if (room.isChannelDirect && !topicId)
    throw badRequest("channel direct messages topic must be specified");
  room.checkPosting(bot, topicId);
  const post = room.add({
    from: bot.user,
    topicId,
    replyTo: readReplyTarget(room, params),
    keyboard: readKeyboard(params),
    silent: params.flag("disable_notification"),
    ...read(),
  });
  return wireMessage(room, post);
}

/** The keyboard is part of every edit, so an edit without one removes it. */
function edit({ world, bot, params }: Invocation, read: (post: Post) => Partial<Content>): object {
  const room = world.enter(bot, params);
  const post = find(room, params, "edit");
  if (post.from !== bot.user) throw badRequest("message can't be edited");
  const edited = { ...post, ...read(post), keyboard: readKeyboard(params) };
  if (isDeepStrictEqual(edited, post)) {
    throw badRequest(
      "message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message",
    );
  }
  return wireMessage(room, room.store({ ...edited, edits: post.edits + 1, editedAt: world.now() }));
}

function find(room: Room, params: Params, verb: "edit" | "delete" | "react"): Post {
  const post = room.posts.get(params.integer("message_id") ?? 0);
  if (!post) throw badRequest(`message to ${verb} not found`);
  return post;
}

function readReplyTarget(room: Room, params: Params): Post | undefined {
  const reply = params.object("reply_parameters");
  const id = reply ? reply.integer("message_id") : params.integer("reply_to_message_id");
  if (!id) return undefined;
  const target = room.posts.get(id);
  if (target || (reply ?? params).flag("allow_sending_without_reply")) return target;
  throw badRequest("message to be replied not found");
}

function withPreview(formatted: Formatted, params: Params): Omit<Content, "from"> {
  const options = params.object("link_preview_options");
  const disabled = options ? options.flag("is_disabled") : params.flag("disable_web_page_preview");
  const linked = hasWebLink(formatted) || Boolean(options?.string("url"));
  return { ...NO_BLOCKS, ...formatted, linkPreview: linked && !disabled, rich: false };
}

function richContent(params: Params): Omit<Content, "from"> {
  const formatted = readRich(params);
  if (!formatted.text.trim()) throw badRequest("text must be non-empty");
  return { ...NO_BLOCKS, ...formatted, linkPreview: false, rich: true };
}
