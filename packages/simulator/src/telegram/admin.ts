import type { Bot } from "./bot.ts";
import type { Place } from "./people.ts";
import { GENERAL_TOPIC_ID } from "./room.ts";
import type { Room, Standing } from "./room.ts";
import { wireChat, wireDate } from "./wire.ts";

/** Opens a topic unless it exists. General has no id of its own in messages. */
export function openTopic(room: Room, id: string | undefined): number | undefined {
  if (!room.hasTopics) {
    throw new Error("This chat has no topics. Use group({ forum: true }), or a bot with topics.");
  }
  if (id !== undefined && !/^[1-9]\d{0,9}$/.test(id)) {
    throw new Error(`A Telegram topic id is a positive whole number, not "${id}".`);
  }
  const topicId = id === undefined ? room.nextId() : Number(id);
  if (!room.topics.has(topicId)) room.topics.set(topicId, "open");
  return topicId === GENERAL_TOPIC_ID ? undefined : topicId;
}

export function setTopic({ room, topicId }: Place, state: "open" | "closed" | "deleted"): void {
  if (!room.hasTopics || (state === "deleted" && topicId === undefined)) {
    throw new Error(`Only a topic can be ${state}.`);
  }
  room.topics.set(topicId ?? GENERAL_TOPIC_ID, state);
  if (state !== "deleted") return;
  for (const post of room.posts.values()) if (post.topicId === topicId) room.remove(post);
}

export function setStanding({ world, room }: Place, bot: Bot, status: Standing): void {
  const before = room.standings.get(bot);
  if (!before) throw new Error(`@${bot.username} is not in this chat.`);
  room.standings.set(bot, status);
  room.notify([bot], "my_chat_member", {
    chat: wireChat(room),
    from: room.owner,
    date: wireDate(world.now()),
    old_chat_member: { user: bot.user, status: before },
    new_chat_member: { user: bot.user, status },
  });
}

/** Upgrades a basic group, and tells its bots under both ids. */
export function migrate({ world, room }: Place): Room {
  if (room.type !== "group" || room.migratedTo !== undefined) {
    throw new Error("Only a basic group migrates, and only once. Use group({ basic: true }).");
  }
  const successor = world.group("supergroup", false);
  for (const [bot, standing] of room.standings) successor.standings.set(bot, standing);
  room.migratedTo = successor.id;
  const notice = (where: Room, fields: object): void =>
    where.notify(where.present(), "message", {
      message_id: where.nextId(),
      from: where.owner,
      chat: wireChat(where),
      date: wireDate(world.now()),
      ...fields,
    });
  notice(room, { migrate_to_chat_id: successor.id });
  notice(successor, { migrate_from_chat_id: room.id });
  return successor;
}
