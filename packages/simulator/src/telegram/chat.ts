import { findButton } from "../buttons.ts";
import type { Chat, ChatMessage, Press, PressOptions, User } from "../chat.ts";
import { migrate, openTopic, setStanding, setTopic } from "./admin.ts";
import type { WireUser } from "./bot.ts";
import { splitPaste, type TelegramSayOptions } from "./compose.ts";
import { edit, postById, press, pressNativeStop, say } from "./people.ts";
import type { Place } from "./people.ts";
import type { Standing } from "./room.ts";

/** A Telegram chat or topic. In a forum, the group itself is the General topic. */
export interface TelegramChat extends Chat {
  thread(id?: string): TelegramChat;
  say(text: string, options?: TelegramSayOptions): ChatMessage;
  /** Sends a text of any length, in as many messages as an app would split it into. */
  paste(text: string, options?: Pick<TelegramSayOptions, "from">): ChatMessage[];
  /** Changes the text or the caption of a person's message. */
  edit(id: string, text: string): ChatMessage;
  /** The emoji with which a bot has reacted to a message. */
  reactionTo(id: string): string | undefined;
  /** Makes a person an admin of the group. */
  promote(user: User): void;
  /** Presses a button that was once shown here, as a client with an old screen does. */
  pressStale(label: string, options?: PressOptions): Press;
  /** Blocks a bot in a private chat, or kicks it from a group. The default is the chat's first. */
  block(bot?: string): void;
  /** Changes a bot's standing: `restricted` may not post, and `member` undoes the others. */
  setStanding(standing: Standing, bot?: string): void;
  closeTopic(): void;
  reopenTopic(): void;
  /** Deletes this topic with its messages. */
  deleteTopic(): void;
  /** Deletes the group, or the account of a private chat's person. */
  deleteChat(): void;
  /** Upgrades a basic group, and returns the supergroup that replaces it. */
  migrate(): TelegramChat;
  /** Queues the chat's latest update again, under a new update id. */
  redeliver(): void;
}

export function chatAt(place: Place): TelegramChat {
  const { world, room, topicId } = place;
  const screen = room.screen(topicId);

  const changed = <T>(result: T): T => {
    world.changes.announce();
    return result;
  };

  const pressAmong = (shown: ChatMessage[], label: string, options: PressOptions = {}): Press => {
    const from: WireUser = options.from ? world.person(options.from) : room.owner;
    const { message, data } = findButton(shown, label, options);
    return changed(press(place, message, data, from));
  };

  const stand = (standing: Standing, bot = room.bots[0].username): void =>
    setStanding(place, world.bot(bot), standing);

  return {
    id: String(room.id),
    threadId: topicId?.toString(),
    thread: (id) => chatAt({ world, room, topicId: openTopic(room, id) }),
    say: (text, options = {}) => changed(say(place, text, options)),
    paste: (text, options = {}) =>
      changed(splitPaste(text).map((part) => say(place, part, options))),
    edit: (id, text) => changed(edit(place, id, text)),
    reactionTo: (id) => room.reactions.get(Number(id)),
    promote: (user) => void room.admins.add(world.person(user).id),
    press: (label, options) => pressAmong(screen.messages(), label, options),
    pressStale: (label, options) => pressAmong(screen.history(), label, options),
    pressNativeStop: () => changed(pressNativeStop(place)),
    deleteMessage: (id) => changed(room.remove(postById(room, id))),
    messages: () => screen.messages(),
    botMessages: () => screen.messages().filter(({ author }) => author.bot),
    typing: () => screen.typing(),
    draft: () => screen.draft(),
    history: () => screen.history(),
    block: (bot) => stand("kicked", bot),
    setStanding: stand,
    closeTopic: () => setTopic(place, "closed"),
    reopenTopic: () => setTopic(place, "open"),
    deleteTopic: () => changed(setTopic(place, "deleted")),
    deleteChat() {
      room.gone = true;
    },
    migrate: () => chatAt({ world, room: migrate(place), topicId: undefined }),
    redeliver() {
      if (!room.lastUpdate) throw new Error("Nothing has happened in this chat yet.");
      const { bots, kind, payload } = room.lastUpdate;
      room.notify(bots, kind, payload);
    },
  };
}
