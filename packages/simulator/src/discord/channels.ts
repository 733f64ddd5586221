import { refusal } from "./errors.ts";
import { changeThread, openThread } from "./events.ts";
import { channelForm, dmForm, readForm, threadForm } from "./forms.ts";
import { wireChannel } from "./wire.ts";
import type { Invocation } from "./world.ts";

export function getChannel({ world, bot, path }: Invocation): object {
  return wireChannel(world, world.enter(bot, path.channel));
}

export function createDm({ world, bot, body }: Invocation): object {
  const person = world.users.get(readForm(dmForm, body).recipient_id);
  if (!person) throw refusal(10013);
  if (person.bot) throw refusal(50007);
  return wireChannel(world, world.dm(person, bot));
}

/** The thread takes the id of the message that it is opened from. */
export function startThread({ world, bot, path, body }: Invocation): object {
  const room = world.enter(bot, path.channel);
  if (room.recipient || room.thread) throw refusal(50024);
  room.require("CreatePublicThreads");
  const { name, auto_archive_duration: archiveMinutes } = readForm(threadForm, body);
  const { id } = room.post(path.message);
  if (world.rooms.has(id)) throw refusal(160004);
  const thread = openThread(world, room, { id, name, archiveMinutes, ownerId: bot.user.id });
  return wireChannel(world, thread);
}

/** Only threads can be changed, since no bot here may manage channels. */
export function modifyChannel({ world, bot, path, body }: Invocation): object {
  const room = world.enter(bot, path.channel);
  const { thread } = room;
  if (!thread) throw refusal(room.recipient ? 50024 : 50013);
  const form = readForm(channelForm, body);
  const {
    name = room.name,
    archived = thread.archived,
    locked = thread.locked,
    auto_archive_duration: archiveMinutes = thread.archiveMinutes,
  } = form;
  if (thread.archived && archived) throw refusal(50083);
  if (thread.locked && !room.permissions.has("ManageThreads")) throw refusal(160005);
  const needsOwner = name !== room.name || archived || archiveMinutes !== thread.archiveMinutes;
  if (locked !== thread.locked || (needsOwner && thread.ownerId !== bot.user.id)) {
    room.require("ManageThreads");
  }
  room.name = name;
  changeThread(world, room, { archived, locked, archiveMinutes });
  return wireChannel(world, room);
}
