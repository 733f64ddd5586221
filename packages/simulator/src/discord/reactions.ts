import { refusal } from "./errors.ts";
import type { Room } from "./room.ts";
import type { Invocation } from "./world.ts";

export function addReaction(call: Invocation): undefined {
  const { room, emoji, shown } = target(call);
  room.require("ReadMessageHistory");
  if (!shown.has(emoji)) room.require("AddReactions");
  shown.add(emoji);
}

export function removeReaction(call: Invocation): undefined {
  const { emoji, shown } = target(call);
  shown.delete(emoji);
}

function target({ world, bot, path }: Invocation): {
  room: Room;
  emoji: string;
  shown: Set<string>;
} {
  const room = world.enter(bot, path.channel);
  const { id } = room.post(path.message);
  if (room.thread?.archived) throw refusal(50083);
  const emoji = decodeURIComponent(path.emoji);
  if (!/^\p{Extended_Pictographic}/u.test(emoji)) throw refusal(10014);
  const shown = room.reactions.get(id) ?? new Set();
  room.reactions.set(id, shown);
  return { room, emoji, shown };
}
