import { findButton } from "../buttons.ts";
import type { Chat, ChatMessage, Press, SayOptions, User } from "../chat.ts";
import { CONTENT } from "./content.ts";
import type { DiscordContent } from "./content.ts";
import { announceChannel, changeThread, openThread, remove } from "./events.ts";
import { edit, forward, postById, press, previewLink, say, useCommand } from "./people.ts";
import { PERMISSIONS } from "./permissions.ts";
import type { DiscordPermission } from "./permissions.ts";
import type { Room } from "./room.ts";
import type { World } from "./world.ts";

/** A Discord channel or thread. A thread's `id` is its parent's, and `threadId` its own. */
export interface DiscordChat extends Chat {
  /**
   * The thread opened from a message. Looking at it does not open it, so the bot still can;
   * a person who writes in it does. Any other id, or none, gives a thread that is open at once.
   */
  thread(id?: string): DiscordChat;
  /** Posts a kind of message that `say` cannot, with `words` somewhere in it. */
  post(
    kind: DiscordContent,
    words: string,
    options?: Pick<SayOptions, "from" | "replyTo">,
  ): ChatMessage;
  /** A person forwards a message of any chat to this one. */
  forward(messageId: string, options?: { readonly from?: User }): ChatMessage;
  /** A person changes the text of their message. */
  edit(messageId: string, text: string): void;
  /** Discord adds the preview of a message's first link, which updates the message. */
  previewLink(messageId: string): void;
  /** A person uses a slash command. The result gains the bot's latest private `note`. */
  command(name: string, options?: { readonly text?: string; readonly from?: User }): Press;
  /** The emoji that bots have put on a message. */
  reactions(messageId: string): string[];
  /** The channel's or thread's name, or undefined for a thread that nobody has opened. */
  name(): string | undefined;
  archived(): boolean;
  /** Archives this thread. The next message brings it back, unless it is `locked`. */
  archive(options?: { readonly locked?: boolean }): void;
  /** Grants or denies the bots permissions in a guild channel and all its threads. */
  setPermissions(changes: Partial<Record<DiscordPermission, boolean>>): void;
  /** The person in a direct chat stops taking the bot's messages. */
  block(): void;
  /** Deletes this thread, or this guild channel with its threads. */
  deleteChat(): void;
  /** Sends a person's latest message or press here again, as the same event. */
  redeliver(): void;
}

export function chatAt(world: World, channel: Room, threadId?: string): DiscordChat {
  const id = threadId ?? channel.id;
  const screen = world.screen(id);
  const room = (): Room => world.rooms.get(id) ?? openedByPerson(world, channel, id);

  const changed = <T>(result: T): T => {
    world.changes.announce();
    return result;
  };

  const requireGuild = (what: string): void => {
    if (channel.recipient) throw new Error(`A direct chat on Discord ${what}.`);
  };

  return {
    id: channel.id,
    threadId,
    thread(from = world.snowflake()) {
      requireGuild("has no threads");
      const known = world.rooms.get(from);
      if (known && known.thread?.parent !== channel) {
        throw new Error(`The id ${from} belongs to another channel.`);
      }
      if (!known && !channel.posts.has(from)) openedByPerson(world, channel, from);
      return chatAt(world, channel, from);
    },
    say: (text, options = {}) => changed(say(world, room(), text, options)),
    post: (kind, words, options = {}) =>
      changed(say(world, room(), "", options, CONTENT[kind](words, world))),
    forward: (messageId, { from } = {}) => changed(forward(world, room(), messageId, from)),
    edit: (messageId, text) => changed(edit(world, room(), messageId, text)),
    previewLink: (messageId) => changed(previewLink(world, room(), messageId)),
    command: (name, options = {}) => changed(useCommand(world, room(), name, options)),
    reactions: (messageId) => [...(world.rooms.get(id)?.reactions.get(messageId) ?? [])],
    press(label, options = {}) {
      const { message, data } = findButton(screen.messages(), label, options);
      return changed(press(world, room(), { messageId: message.id, data }, options.from));
    },
    pressNativeStop() {
      throw new Error("Discord has no stop button of its own.");
    },
    deleteMessage: (messageId) => changed(remove(world, room(), postById(room(), messageId))),
    messages: () => screen.messages(),
    botMessages: () => screen.messages().filter(({ author }) => author.bot),
    typing: () => screen.typing(),
    draft: () => undefined,
    history: () => screen.history(),
    name: () => world.channelName(id),
    archived: () => world.rooms.get(id)?.thread?.archived ?? false,
    archive: ({ locked = false } = {}) =>
      changed(changeThread(world, room(), { archived: true, locked })),
    setPermissions(changes) {
      requireGuild("has no permissions");
      for (const name of PERMISSIONS) {
        if (changes[name] === true) channel.permissions.add(name);
        if (changes[name] === false) channel.permissions.delete(name);
      }
      announceChannel(world, channel, "UPDATE");
    },
    block() {
      if (!channel.recipient) throw new Error("Only a direct chat can be blocked.");
      channel.blocked = true;
    },
    deleteChat() {
      requireGuild("cannot be deleted");
      room().deleted = true;
      for (const each of world.rooms.values()) {
        if (each.gone) for (const postId of each.posts.keys()) each.screen.remove(postId);
      }
      changed(announceChannel(world, room(), "DELETE"));
    },
    redeliver() {
      const repeat = world.rooms.get(id)?.repeat;
      if (!repeat) throw new Error("Nothing has happened in this chat yet.");
      repeat();
    },
  };
}

function openedByPerson(world: World, channel: Room, id: string): Room {
  const owner = channel.posts.get(id)?.author;
  const ownerId = owner && !owner.bot ? owner.id : world.person().id;
  return openThread(world, channel, { id, name: "Thread", ownerId });
}
