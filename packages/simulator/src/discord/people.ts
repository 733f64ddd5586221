import type { ChatMessage, Press, SayOptions, User } from "../chat.ts";
import { notify } from "./bot.ts";
import { announceMessage, publish } from "./events.ts";
import { ALL_MENTIONS } from "./messages.ts";
import { bitfield, USUAL_PERMISSIONS } from "./permissions.ts";
import { BLANK, pingsIn } from "./post.ts";
import type { Author, Post } from "./post.ts";
import type { Room } from "./room.ts";
import { inGuild, wireChannel, wireMember, wireMessage, wireUser } from "./wire.ts";
import type { World } from "./world.ts";

/** A reply pings the author of the message that it answers, as Discord's apps do by default. */
export function say(world: World, room: Room, text: string, options: SayOptions): ChatMessage {
  const { from, mention, replyTo, files = [] } = options;
  if (room.gone || room.thread?.locked) {
    throw new Error("Nobody can write here: the chat is gone or locked.");
  }
  const addressed =
    mention === true ? room.bots[0] : mention && world.bot(mention.replace(/^@/, ""));
  const content = (addressed ? `<@${addressed.user.id}> ${text}` : text).trim();
  if (!content && files.length === 0) throw new Error("A person cannot send an empty message.");
  const post: Post = {
    ...BLANK,
    id: world.snowflake(),
    author: actor(world, room, from),
    content,
    attachments: files.map(({ name, mimeType = "application/octet-stream", data }) =>
      world.attach({ name, mimeType, data: Buffer.from(data) }),
    ),
    pings: pingsIn(content, ALL_MENTIONS),
    reply: replyTo === undefined ? undefined : { to: postById(room, replyTo), ping: true },
    sentAt: world.now(),
    edits: 0,
  };
  room.repeat = () => announceMessage(world, room, post, "MESSAGE_CREATE");
  return publish(world, room, post);
}

export function postById(room: Room, id: string): Post {
  const post = room.posts.get(id);
  if (!post) throw new Error(`There is no message ${id} in this chat.`);
  return post;
}

/** Sends a button's custom id to the bot that wrote its message. */
export function press(
  world: World,
  room: Room,
  button: { readonly messageId: string; readonly data: string },
  from: User | undefined,
): Press {
  const post = postById(room, button.messageId);
  const bot = world.bot(post.author.name);
  const person = actor(world, room, from);
  const id = world.snowflake();
  const token = `interaction-${id}`;
  const state = { acknowledged: false };
  world.interactions.set(token, {
    id,
    bot,
    room,
    at: world.now(),
    press: state,
    originalId: post.id,
  });
  const data = {
    id,
    token,
    type: 3,
    version: 1,
    application_id: bot.user.id,
    ...inGuild(world, room),
    channel_id: room.id,
    channel: wireChannel(world, room),
    ...(room.recipient
      ? { user: wireUser(person) }
      : { member: { ...wireMember(person), permissions: bitfield(USUAL_PERMISSIONS) } }),
    app_permissions: bitfield([...room.permissions]),
    data: { custom_id: button.data, component_type: 2 },
    message: wireMessage(world, room, post),
    locale: "en-US",
    entitlements: [],
    authorizing_integration_owners: {},
  };
  room.repeat = () => notify(bot, { name: "INTERACTION_CREATE", data });
  room.repeat();
  return state;
}

function actor(world: World, room: Room, from: User | undefined): Author {
  return world.person(from ?? room.recipient);
}
