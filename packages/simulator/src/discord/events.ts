import type { ChatMessage } from "../chat.ts";
import { notify } from "./bot.ts";
import type { Bot } from "./bot.ts";
import { toChatMessage } from "./post.ts";
import type { Post } from "./post.ts";
import type { Room, Thread } from "./room.ts";
import { INTENTS } from "./session.ts";
import type { Dispatch } from "./session.ts";
import { concerns, inGuild, wireChannel, wireMessage, wireSurroundings } from "./wire.ts";
import type { World } from "./world.ts";

const DEFAULT_ARCHIVE_MINUTES = 1440;

/** Posts a message, which ends its author's typing and brings an archived thread back. */
export function publish(world: World, room: Room, post: Post): ChatMessage {
  if (room.thread?.archived) changeThread(world, room, { archived: false });
  room.screen.showTyping(post.author.id, 0);
  const shown = store(world, room, post);
  announceMessage(world, room, post, "MESSAGE_CREATE");
  return shown;
}

export function revise(world: World, room: Room, changed: Post): Post {
  const post = { ...changed, edits: changed.edits + 1, editedAt: world.now() };
  update(world, room, post);
  return post;
}

/** Changes a message as Discord itself does, so that it does not count as edited. */
export function update(world: World, room: Room, post: Post): void {
  store(world, room, post);
  announceMessage(world, room, post, "MESSAGE_UPDATE");
}

export function remove(world: World, room: Room, { id }: Post): void {
  room.posts.delete(id);
  room.screen.remove(id);
  const data = { id, channel_id: room.id, ...inGuild(world, room) };
  tellReaders(room, () => ({ name: "MESSAGE_DELETE", data }));
}

export function announceMessage(world: World, room: Room, post: Post, name: string): void {
  const around = wireSurroundings(world, room);
  tellReaders(room, (bot) => ({
    name,
    data: { ...wireMessage(world, room, post), ...around },
    blanked: { ...wireMessage(world, room, post, (each) => concerns(bot, room, each)), ...around },
  }));
}

export function openThread(
  world: World,
  parent: Room,
  opening: { id: string; name: string; ownerId: string; archiveMinutes?: number | undefined },
): Room {
  const { id, name, ownerId, archiveMinutes = DEFAULT_ARCHIVE_MINUTES } = opening;
  const thread = { parent, ownerId, archiveMinutes, archived: false, locked: false };
  const room = world.thread(id, name, thread);
  announceChannel(world, room, "CREATE");
  return room;
}

export function changeThread(world: World, room: Room, change: Partial<Thread>): void {
  if (!room.thread) throw new Error("This chat is not a thread.");
  Object.assign(room.thread, change);
  announceChannel(world, room, "UPDATE");
}

/** A bot that has yet to log in learns of channels from its guild instead. */
export function announceChannel(
  world: World,
  room: Room,
  change: "CREATE" | "UPDATE" | "DELETE",
): void {
  const name = `${room.thread ? "THREAD" : "CHANNEL"}_${change}`;
  const fresh = room.thread && change === "CREATE" && { newly_created: true };
  const data = { ...wireChannel(world, room), ...fresh };
  for (const bot of room.bots) {
    if (!bot.backlog) notify(bot, { name, data, intent: INTENTS.guilds });
  }
}

function store(world: World, room: Room, post: Post): ChatMessage {
  const shown = toChatMessage(post, world, {
    threadId: room.thread && room.id,
    previews: !post.author.bot || room.permissions.has("EmbedLinks"),
  });
  room.posts.set(post.id, post);
  room.screen.show(shown);
  return shown;
}

function tellReaders(room: Room, dispatchFor: (bot: Bot) => Dispatch): void {
  if (!room.permissions.has("ViewChannel")) return;
  const intent = room.recipient ? INTENTS.directMessages : INTENTS.guildMessages;
  for (const bot of room.bots) notify(bot, { ...dispatchFor(bot), intent });
}
