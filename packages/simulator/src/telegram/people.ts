import type { ChatMessage, Press } from "../chat.ts";
import type { Bot, OpenPress, WireUser } from "./bot.ts";
import { type TelegramSayOptions, wireOrigin } from "./compose.ts";
import { sampleOf } from "./contents.ts";
import { STOPPED_DRAFT_LIFE_MS } from "./limits.ts";
import { hasWebLink, toChatMessage } from "./post.ts";
import type { Post } from "./post.ts";
import type { Room } from "./room.ts";
import { typedText } from "./text.ts";
import { wireChat, wireMessage } from "./wire.ts";
import type { World } from "./world.ts";

/** Where a person is acting. */
export interface Place {
  readonly world: World;
  readonly room: Room;
  readonly topicId: number | undefined;
}

const ANONYMOUS_ADMIN: WireUser = {
  id: 1_087_968_824,
  is_bot: true,
  first_name: "Group",
  username: "GroupAnonymousBot",
};

/** Several files make an album: a message each, with the text on the first, which is returned. */
export function say(place: Place, text: string, options: TelegramSayOptions): ChatMessage {
  const { world, room, topicId } = place;
  const { from, mention, anonymous, asBot, content, rich, files = [] } = options;
  if (room.gone || room.migratedTo || (topicId && room.topics.get(topicId) === "deleted")) {
    throw new Error("Nobody can write here: the chat or topic is gone.");
  }
  const username = mention === true ? room.bots[0].username : mention?.replace(/^@/, "");
  const written = username ? addressed(text, username) : text;
  const entities = options.entities?.map((entity) => ({
    ...entity,
    offset: entity.offset + written.length - text.length,
  }));
  const formatted = typedText(written, entities);
  const [first, ...others] = files.map(({ name, mimeType = "application/octet-stream", data }) =>
    world.storeFile({ name, mimeType, data: Buffer.from(data) }),
  );
  if (!formatted.text && !first && !content && !rich && !options.fields)
    throw new Error("A person cannot send an empty message.");
  const person = from ? world.person(from) : room.owner;
  const shared = {
    from: anonymous ? ANONYMOUS_ADMIN : asBot ? { ...person, is_bot: true } : person,
    topicId,
    replyTo: options.replyTo === undefined ? undefined : postById(room, options.replyTo),
    extra: {
      ...contextOf(place, options),
      ...(anonymous && { sender_chat: wireChat(room) }),
      ...(others.length > 0 && { media_group_id: String(world.serial()) }),
    },
  };
  const lead = room.add({
    ...shared,
    ...formatted,
    file: first,
    sample: content && sampleOf(content, formatted.text, world),
    blocks: rich,
    linkPreview: hasWebLink(formatted),
  });
  const album = others.map((file) => room.add({ ...shared, text: "", entities: [], file }));
  for (const post of [lead, ...album]) {
    const hearers = room.present().filter((bot) => hears(bot, room, post));
    room.notify(hearers, "message", wireMessage(room, post));
  }
  return toChatMessage(lead);
}

/** A person changes the text or the caption of their message. Telegram reports it even if it is the same. */
export function edit({ world, room }: Place, id: string, text: string): ChatMessage {
  const before = postById(room, id);
  const changes = { ...typedText(text), edits: before.edits + 1, editedAt: world.now() };
  const post = room.store({ ...before, ...changes });
  const hearers = room.present().filter((bot) => hears(bot, room, post));
  room.notify(hearers, "edited_message", wireMessage(room, post));
  return toChatMessage(post);
}

/** The fields that say where a message comes from, and what it points at. */
function contextOf({ world, room }: Place, options: TelegramSayOptions): object {
  const { forwardOf, quote, externalReply: external, ephemeral, fields } = options;
  return {
    ...(forwardOf && { forward_origin: wireOrigin(forwardOf, world) }),
    ...(quote !== undefined && { quote: { text: quote, position: 0, is_manual: true } }),
    ...(external && {
      external_reply: {
        origin: wireOrigin(external.origin, world),
        ...(external.content && sampleOf(external.content, "", world)),
      },
    }),
    ...(ephemeral && {
      message_id: 0,
      ephemeral_message_id: world.serial(),
      receiver_user: room.bots[0].user,
    }),
    ...fields,
  };
}

function addressed(text: string, username: string): string {
  const command = /^\/\w+(?=\s|$)/;
  return command.test(text) ? text.replace(command, `$&@${username}`) : `@${username} ${text}`;
}

/** Privacy mode lets through commands and replies, but not a plain mention. */
function hears(bot: Bot, room: Room, post: Post): boolean {
  if (post.from.is_bot && post.from !== ANONYMOUS_ADMIN) return false;
  if (!bot.privacy || room.type === "private") return true;
  if (room.standings.get(bot) === "administrator" || post.replyTo?.from === bot.user) return true;
  const [command, username] = /^\/\w+(?:@(\w+))?/.exec(post.text) ?? [];
  if (username) return username.toLowerCase() === bot.username.toLowerCase();
  return command !== undefined && room.lastBotToPost === bot;
}

export function postById(room: Room, id: string): Post {
  const post = room.posts.get(Number(id));
  if (!post) throw new Error(`There is no message ${id} in this chat.`);
  return post;
}

/** Sends button data to the bot that wrote a message. A deleted message arrives as a stub. */
export function press(place: Place, message: ChatMessage, data: string, from: WireUser): Press {
  const { world, room } = place;
  const bot = world.bot(message.author.name);
  const post = room.posts.get(Number(message.id));
  const id = String(world.serial());
  const open: OpenPress = { at: world.now(), press: { acknowledged: false } };
  bot.presses.set(id, open);
  room.notify([bot], "callback_query", {
    id,
    from,
    data,
    chat_instance: String(room.id),
    message: post
      ? wireMessage(room, post)
      : { chat: wireChat(room), message_id: Number(message.id), date: 0 },
  });
  return open.press;
}

export function pressNativeStop({ room, topicId }: Place): void {
  const screen = room.screen(topicId);
  const draft = screen.draft();
  if (!draft?.canStop) throw new Error("No draft with a stop button is on screen.");
  screen.endDraft(room.keepsDraft.has(screen) ? STOPPED_DRAFT_LIFE_MS : 0);
  room.notify(room.bots, "stopped_message_generation", {
    chat: wireChat(room),
    message_thread_id: topicId,
    draft_id: Number(draft.id),
  });
}
