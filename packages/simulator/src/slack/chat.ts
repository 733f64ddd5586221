import type { Chat, ChatMessage, SayOptions, User } from "../chat.ts";
import {
  edit,
  openMessagesTab,
  openThread,
  postById,
  press,
  pressNativeStop,
  say,
  tell,
  unfurl,
} from "./people.ts";
import type { Place, SlackSayOptions } from "./people.ts";
import type { SlackPrompt, SlackSession } from "./room.ts";
import { expireStreams } from "./streaming.ts";

/** A Slack channel or direct chat, or a thread in either. */
export interface SlackChat extends Chat {
  /** The thread under a message. Without an id, under a new one that the app is not told of. */
  thread(ts?: string): SlackChat;
  say(text: string, options?: SlackSayOptions): ChatMessage;
  /** A person changes the words of their message. */
  edit(id: string, text: string, options?: Pick<SayOptions, "mention">): void;
  /** Slack adds the preview of a message's first link. */
  unfurl(id: string, title: string): void;
  /** The names of the emoji that the app has put on a message. */
  reactions(id: string): readonly string[];
  /** The person opens this direct chat. */
  openMessagesTab(): void;
  /** The prompts that the app has suggested here. Those of its manifest are not among them. */
  prompts(): readonly SlackPrompt[];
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
    edit: (id, text, options = {}) => act(() => edit(place, id, text, options)),
    unfurl: (id, title) => act(() => unfurl(place, id, title)),
    reactions: (id) => postById(room, id).reactions ?? [],
    openMessagesTab: () => act(() => openMessagesTab(place)),
    prompts: () => room.prompts,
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
