import { invalid, refusal } from "./errors.ts";
import { publish, remove, revise } from "./events.ts";
import {
  editForm,
  pageForm,
  readForm,
  sendForm,
  SUPPRESS_EMBEDS,
  SUPPRESS_NOTIFICATIONS,
} from "./forms.ts";
import type { AllowedMentions, EditForm } from "./forms.ts";
import { NONCE_LIFE_MS, TYPING_LIFE_MS } from "./limits.ts";
import { BLANK, pingsIn } from "./post.ts";
import type { Content, Post } from "./post.ts";
import type { Room } from "./room.ts";
import { concerns, wireMessage } from "./wire.ts";
import type { Invocation } from "./world.ts";

/** What a message may ping when it does not say. */
export const ALL_MENTIONS: AllowedMentions = {
  parse: ["users", "roles", "everyone"],
  replied_user: true,
};

export function createMessage(call: Invocation): object {
  const { world, bot, path, body } = call;
  const room = world.enter(bot, path.channel);
  room.checkPosting();
  const form = readForm(sendForm, body);
  const nonce = form.nonce ?? undefined;
  const earlier = form.enforce_nonce ? bot.nonces.get(String(nonce)) : undefined;
  const earlierRoom = earlier && world.rooms.get(earlier.roomId);
  if (earlierRoom && world.now() - earlier.post.sentAt < NONCE_LIFE_MS) {
    return wireMessage(world, earlierRoom, earlierRoom.posts.get(earlier.post.id) ?? earlier.post);
  }

  const reference = form.message_reference;
  if (reference && !room.permissions.has("ReadMessageHistory")) throw refusal(160002);
  const to = reference ? room.posts.get(reference.message_id) : undefined;
  if (reference && !to && reference.fail_if_not_exists !== false) {
    throw invalid(["message_reference"], "MESSAGE_REFERENCE_UNKNOWN_MESSAGE", "Unknown message");
  }
  const ping = (form.allowed_mentions ?? ALL_MENTIONS).replied_user === true;
  const post = { ...compose(call, room, form, ALL_MENTIONS), nonce, reply: to && { to, ping } };
  publish(world, room, post);
  if (nonce !== undefined) bot.nonces.set(String(nonce), { post, roomId: room.id });
  return wireMessage(world, room, post);
}

export function editMessage(call: Invocation): object {
  const { world, bot, path, body } = call;
  const room = world.enter(bot, path.channel);
  const post = amend(call, room, path.message, readForm(editForm, body), ALL_MENTIONS);
  return wireMessage(world, room, post);
}

export function deleteMessage({ world, bot, path }: Invocation): undefined {
  const room = world.enter(bot, path.channel);
  const post = room.post(path.message);
  if (post.author.id !== bot.user.id) room.require("ManageMessages");
  remove(world, room, post);
}

export function getMessage({ world, bot, path }: Invocation): object {
  const room = world.enter(bot, path.channel);
  if (!room.permissions.has("ReadMessageHistory")) throw refusal(50001);
  const readable = (post: Post): boolean => bot.messageContent || concerns(bot, room, post);
  return wireMessage(world, room, room.post(path.message), readable);
}

/** Newest first. Without Read Message History the list is empty, and no error says why. */
export function listMessages({ world, bot, path, query }: Invocation): object {
  const room = world.enter(bot, path.channel);
  const { before, limit } = readForm(pageForm, Object.fromEntries(query));
  if (!room.permissions.has("ReadMessageHistory")) return [];
  const readable = (post: Post): boolean => bot.messageContent || concerns(bot, room, post);
  return [...room.posts.values()]
    .filter(({ id }) => before === undefined || BigInt(id) < BigInt(before))
    .slice(-limit)
    .toReversed()
    .map((post) => wireMessage(world, room, post, readable));
}

export function triggerTyping({ world, bot, path }: Invocation): undefined {
  const room = world.enter(bot, path.channel);
  room.checkPosting();
  room.screen.showTyping(bot.user.id, TYPING_LIFE_MS);
}

/** A bot's new message, not yet posted. */
export function compose(
  call: Invocation,
  room: Room,
  form: EditForm,
  usual: AllowedMentions,
): Post {
  const base = { ...BLANK, flags: (form.flags ?? 0) & SUPPRESS_NOTIFICATIONS };
  return stamp(call, merge(call, room, base, form, usual));
}

export function stamp({ world, bot }: Invocation, content: Content): Post {
  return { ...content, id: world.snowflake(), author: bot.user, sentAt: world.now(), edits: 0 };
}

/** Edits a bot's own message. */
export function amend(
  call: Invocation,
  room: Room,
  id: string,
  form: EditForm,
  usual: AllowedMentions,
): Post {
  const post = room.post(id);
  if (post.author.id !== call.bot.user.id) throw refusal(50005);
  if (room.thread?.archived) throw refusal(50083);
  return revise(call.world, room, { ...post, ...merge(call, room, post, form, usual) });
}

/** A field that is left out stays and a null one is emptied, but mentions are always read anew. */
function merge(
  { world, files }: Invocation,
  room: Room,
  old: Content,
  form: EditForm,
  usual: AllowedMentions,
): Content {
  const { content = old.content, components = old.components, flags, attachments } = form;
  let { embeds = old.embeds } = form;
  if (form.embeds?.length && !room.permissions.has("EmbedLinks")) {
    if (world.embedPolicy === "refuse") throw refusal(50013);
    embeds = [];
  }
  if (files.length > 0) room.require("AttachFiles");
  const kept = old.attachments.filter(
    (file) => attachments === undefined || attachments?.some(({ id }) => id === file.id),
  );
  if (![content, embeds, components, kept, files].some((part) => part?.length)) {
    throw refusal(50006);
  }
  const everyone = !room.recipient && room.permissions.has("MentionEveryone");
  return {
    content: content ?? "",
    embeds: embeds ?? [],
    components: components ?? [],
    attachments: [...kept, ...files.map((file) => world.attach(file))],
    flags: (old.flags & ~SUPPRESS_EMBEDS) | ((flags ?? old.flags) & SUPPRESS_EMBEDS),
    pings: pingsIn(content ?? "", form.allowed_mentions ?? usual).filter(
      (ping) => everyone || !ping.startsWith("@"),
    ),
  };
}
