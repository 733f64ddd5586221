import type { ChatMessage, Press, SayOptions, User } from "../chat.ts";
import { notify } from "./bot.ts";
import type { Bot } from "./bot.ts";
import { announceMessage, publish, revise, update } from "./events.ts";
import { ALL_MENTIONS } from "./messages.ts";
import { bitfield, USUAL_PERMISSIONS } from "./permissions.ts";
import { BLANK, pingsIn } from "./post.ts";
import type { Author, Post } from "./post.ts";
import type { Room } from "./room.ts";
import { inGuild, wireChannel, wireMember, wireMessage, wireUser } from "./wire.ts";
import type { World } from "./world.ts";

const HAS_SNAPSHOT = 1 << 14;

/**
 * A reply pings the author of the message that it answers, as Discord's apps do by default.
 * `special` is whatever the message holds besides text and files.
 */
export function say(
  world: World,
  room: Room,
  text: string,
  options: SayOptions,
  special?: Partial<Post>,
): ChatMessage {
  const { from, mention, replyTo, files = [] } = options;
  if (room.gone || room.thread?.locked) {
    throw new Error("Nobody can write here: the chat is gone or locked.");
  }
  const addressed =
    mention === true ? room.bots[0] : mention && world.bot(mention.replace(/^@/, ""));
  const content = (addressed ? `<@${addressed.user.id}> ${text}` : text).trim();
  if (!content && files.length === 0 && !special)
    throw new Error("A person cannot send an empty message.");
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
    ...special,
  };
  room.repeat = () => announceMessage(world, room, post, "MESSAGE_CREATE");
  return publish(world, room, post);
}

/** A forward has no words of its own: the apps send a comment as a second message. */
export function forward(world: World, room: Room, id: string, from: User | undefined): ChatMessage {
  const source = [...world.rooms.values()].find(({ posts }) => posts.has(id));
  if (!source) throw new Error(`There is no message ${id} to forward.`);
  const original = source.post(id);
  const origin = { channel_id: source.id, ...inGuild(world, source) };
  const copy = original.forward ?? { of: original, from: origin };
  return say(world, room, "", { from }, { flags: HAS_SNAPSHOT, forward: copy });
}

export function edit(world: World, room: Room, id: string, content: string): void {
  revise(world, room, { ...postById(room, id), content, pings: pingsIn(content, ALL_MENTIONS) });
}

export function previewLink(world: World, room: Room, id: string): void {
  const post = postById(room, id);
  const url = /https?:\S+/.exec(post.content)?.[0];
  if (!url) throw new Error("That message has no link.");
  const embeds = [{ type: "article", url, title: "Preview", description: "From the page" }];
  update(world, room, { ...post, fields: () => ({ embeds }) });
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
  return interact(world, room, bot, from, {
    originalId: post.id,
    data: { custom_id: button.data, component_type: 2 },
    message: wireMessage(world, room, post),
  });
}

/** Uses a slash command of the chat's first bot. `text` fills its first option. */
export function useCommand(
  world: World,
  room: Room,
  name: string,
  { text, from }: { readonly text?: string; readonly from?: User },
): Press {
  const [bot] = room.bots;
  const command = bot.commands.get(name);
  if (!command) throw new Error(`The bot has no command /${name}.`);
  const option = command.options?.[0];
  if (text && !option) throw new Error(`/${name} takes no text.`);
  const options = text ? [{ name: option?.name, type: option?.type, value: text }] : undefined;
  return interact(world, room, bot, from, { data: { id: command.id, name, type: 1, options } });
}

/** Only a press has a message. */
function interact(
  world: World,
  room: Room,
  bot: Bot,
  from: User | undefined,
  { originalId, ...fields }: { originalId?: string; data: object; message?: object },
): Press {
  const isCommand = originalId === undefined;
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
    isCommand,
    originalId,
  });
  const data = {
    id,
    token,
    type: isCommand ? 2 : 3,
    version: 1,
    application_id: bot.user.id,
    ...inGuild(world, room),
    channel_id: room.id,
    channel: wireChannel(world, room),
    ...(room.recipient
      ? { user: wireUser(person) }
      : { member: { ...wireMember(person), permissions: bitfield(USUAL_PERMISSIONS) } }),
    app_permissions: bitfield([...room.permissions]),
    ...fields,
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
