import type { Chat, ChatMessage, User } from "../chat.ts";
import { openThread, postById, press, pressNativeStop, say, tell } from "./people.ts";
import type { Place } from "./people.ts";
import type { SlackSession } from "./room.ts";
import { expireStreams } from "./streaming.ts";

/** A Slack channel or direct chat, or a thread in either. */
export interface SlackChat extends Chat {
  /** The thread under a message. Without an id, under a new one that the app is not told of. */
  thread(ts?: string): SlackChat;
  pressNativeStop(options?: { readonly from?: User }): void;
  /** This thread's status and title, once the app has set either. */
  session(): SlackSession | undefined;
  /** The ids of the messages here that are still being streamed. */
  streaming(): string[];
  /** The notes here that only one person can see. */
  ephemerals(user?: User): ChatMessage[];
  /** Sends the events of the latest message or Stop again, under new event ids. */
  redeliver(): void;
  /** Shuts the app out: its calls here fail with `error`, by default `not_in_channel`. */
  block(error?: string): void;
  unblock(): void;
}

export function chatAt(place: Place): SlackChat {
  const { workspace, room, threadTs } = place;
  const screen = room.screen(threadTs);

  const look = <T>(read: () => T): T => {
    expireStreams(workspace);
    return read();
  };

  const act = <T>(deed: () => T): T => {
    const result = look(deed);
    workspace.changes.announce();
    return result;
  };

  const messages = (): ChatMessage[] => look(() => screen.messages());
  const session = (): SlackSession | undefined => look(() => room.session(threadTs ?? ""));

  return {
    id: room.id,
    threadId: threadTs,
    thread: (ts) => chatAt({ workspace, room, threadTs: openThread(place, ts) }),
    say: (text, options = {}) => act(() => say(place, text, options)),
    press: (label, options = {}) => act(() => press(place, label, options)),
    pressNativeStop: (options) => act(() => pressNativeStop(place, options?.from)),
    deleteMessage: (id) => act(() => workspace.remove(room, postById(room, id))),
    messages,
    botMessages: () => messages().filter(({ author }) => author.bot),
    history: () => look(() => screen.history()),
    typing: () => session()?.status === "processing",
    draft: () => undefined,
    session,
    streaming: () =>
      messages()
        .map(({ id }) => id)
        .filter((id) => workspace.streams.get(postById(room, id))?.state === "live"),
    ephemerals: ({ id } = room.owner) =>
      room.ephemerals
        .filter(({ userId, post }) => userId === id && post.threadTs === threadTs)
        .map(({ post }) => workspace.view(post)),
    redeliver() {
      if (room.latest.length === 0) throw new Error("Nobody has written in this chat yet.");
      tell(place, room.latest);
    },
    block(error = "not_in_channel") {
      room.barred = error;
    },
    unblock() {
      room.barred = undefined;
    },
  };
}
