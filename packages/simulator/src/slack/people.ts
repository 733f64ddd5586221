import { noButton } from "../buttons.ts";
import type { ChatMessage, Press, PressOptions, SayOptions } from "../chat.ts";
import { APP_ID, BOT_USER, TEAM_ID } from "./app.ts";
import { additionOf, storeFile, typedBlocks } from "./content.ts";
import type { SlackContent } from "./content.ts";
import { escape } from "./mrkdwn.ts";
import type { Post } from "./post.ts";
import type { Notice, Room } from "./room.ts";
import { interruptStreams } from "./streaming.ts";
import { actionsOf } from "./view.ts";
import { messageNotice } from "./workspace.ts";
import type { Interaction, Workspace } from "./workspace.ts";

/** Where a person is acting. */
export interface Place {
  readonly workspace: Workspace;
  readonly room: Room;
  readonly threadTs: string | undefined;
}

const WEB_ADDRESS = /https?:\/\/[^\s<>|]*[^\s<>|.,;:!?)]/g;
/** In a test, `@U1002` stands for choosing that person from the list of names. */
const TYPED_MENTION = /(?<=^|\s)@U\d+\b/g;
const OTHER_APP = { bot_id: "B0OTHER", app_id: "A0OTHER", bot_profile: { name: "Other app" } };

/** How a message comes to be posted on Slack. */
export interface SlackSayOptions extends SayOptions {
  readonly content?: SlackContent;
  /**
   * Posts through another app, so that the message has a `bot_id`. With a `token`, `from` is a
   * person or that app's bot. A `webhook` has no user, and `from` gives only its name.
   */
  readonly via?: "token" | "webhook";
  /** Such as `me_message`, `thread_broadcast` or `channel_join`. */
  readonly subtype?: string;
}

/** Slack has no replies but threads, so `replyTo` writes in that message's thread. */
export function say(place: Place, typed: string, options: SlackSayOptions): ChatMessage {
  const { workspace, room } = place;
  const { mention, replyTo, content, via, subtype, from = room.owner } = options;
  const added = content ? additionOf(workspace, content) : {};
  const uploads = (options.files ?? []).map((file) => storeFile(workspace, file));
  const files = [...uploads, ...(added.files ?? [])];
  const text = [markupOf(typed, mention), added.markup].filter(Boolean).join(" ");
  if (!text && files.length === 0 && !content)
    throw new Error("A person cannot send an empty message.");
  const parent = replyTo === undefined ? undefined : postById(room, replyTo);
  const post = workspace.compose({
    author: { ...workspace.person(from), bot: false },
    content: { text, blocks: [], literal: true },
    threadTs: parent ? (parent.threadTs ?? parent.ts) : place.threadTs,
    files,
    fields: {
      ...(text && { blocks: typedBlocks(text) }),
      ...(via && OTHER_APP),
      ...(via === "webhook" && { subtype: "bot_message", user: undefined, username: from.name }),
      ...(subtype && { subtype }),
      ...added.fields,
    },
  });
  workspace.place(room, post);
  tell(place, [messageNotice(room, post.ts, workspace.wire(post)), ...mentionNotices(place, post)]);
  return workspace.view(post);
}

export function edit(place: Place, ts: string, typed: string, { mention }: SayOptions): void {
  const { workspace, room } = place;
  const post = postById(room, ts);
  const text = markupOf(typed, mention);
  const edited = { user: post.author.id, ts: workspace.ts() };
  workspace.edit(room, post, { ...post.content, text }, { blocks: typedBlocks(text), edited });
  for (const notice of mentionNotices(place, post)) workspace.notify(room, notice);
}

/** Slack adds a link's preview a moment after the message, and reports that as a change. */
export function unfurl({ workspace, room }: Place, ts: string, title: string): void {
  const post = postById(room, ts);
  const url = post.content.text.match(WEB_ADDRESS)?.[0];
  if (!url) throw new Error("That message has no link to preview.");
  const preview = { id: 1, from_url: url, original_url: url, title, title_link: url };
  workspace.edit(room, post, post.content, { attachments: [preview] });
}

export function openMessagesTab({ workspace, room }: Place): void {
  const event = { type: "app_home_opened", tab: "messages", channel: room.id, user: room.owner.id };
  workspace.notify(room, ["app_home_opened", { ...event, event_ts: workspace.ts() }]);
}

function markupOf(typed: string, mention: SayOptions["mention"]): string {
  const name = mention === true ? BOT_USER.name : mention?.replace(/^@/, "");
  const address = name ? `<@${name === BOT_USER.name ? BOT_USER.id : name}> ` : "";
  const words = escape(typed).replace(WEB_ADDRESS, "<$&>").replace(TYPED_MENTION, "<$&>");
  return (address + words).trim();
}

function mentionNotices({ workspace, room }: Place, post: Post): Notice[] {
  if (room.type === "im" || !post.content.text.includes(`<@${BOT_USER.id}>`)) return [];
  const event = { ...workspace.wire(post), type: "app_mention", channel: room.id };
  const subtype = post.files.length > 0 && { subtype: undefined };
  return [["app_mention", { ...event, ...subtype, event_ts: post.ts }]];
}

/** Sends events to the app, each under a new event id. */
export function tell({ workspace, room }: Place, notices: readonly Notice[]): void {
  room.latest = notices;
  for (const notice of notices) workspace.notify(room, notice);
}

/** The root of a thread. One that does not exist yet is an older message, unknown to the app. */
export function openThread({ workspace, room }: Place, ts = workspace.ts()): string {
  const known = room.posts.get(ts);
  if (known || room.screen(ts).history().length > 0) return known?.threadTs ?? ts;
  const author = { ...room.owner, bot: false };
  const content = { text: "A thread", blocks: [] };
  workspace.place(room, workspace.compose({ ts, author, content, threadTs: undefined }));
  return ts;
}

export function postById(room: Room, ts: string): Post {
  const post = room.posts.get(ts);
  if (!post) throw new Error(`There is no message ${ts} in this chat.`);
  return post;
}

export function press(place: Place, label: string, options: PressOptions): Press {
  const { workspace, room, threadTs } = place;
  const user = workspace.person(options.from ?? room.owner);
  const visible = [...room.posts.values()]
    .filter((post) => post.threadTs === threadTs && post.ts === (options.messageId ?? post.ts))
    .flatMap((post) => actionsOf(post.content).map((action) => ({ post, action })))
    .filter(({ action }) => action.visible_to_user_ids?.includes(user.id) ?? true);
  const found = visible.findLast(
    ({ action: { text, value, action_id } }) =>
      text.text === label && [undefined, value ?? action_id].includes(options.data),
  );
  if (!found) {
    const labels = visible.map(({ action }) => action.text.text);
    throw noButton(label, labels);
  }
  const { post, action } = found;
  const id = workspace.id("I");
  const state: Interaction["press"] = { acknowledged: false };
  const at = workspace.now();
  workspace.interactions.set(id, { room, post, userId: user.id, at, press: state, responses: 0 });
  const payload = {
    type: "block_actions",
    api_app_id: APP_ID,
    trigger_id: id,
    team: { id: TEAM_ID },
    user: { id: user.id, username: user.name, name: user.name, team_id: TEAM_ID },
    channel: { id: room.id, name: room.type === "im" ? "directmessage" : room.id },
    container: { type: "message", message_ts: post.ts, channel_id: room.id, thread_ts: threadTs },
    message: workspace.wire(post),
    response_url: `${workspace.origin}/actions/${id}`,
    actions: [{ ...action, action_ts: workspace.ts() }],
  };
  workspace.outlet.send("interactive", payload, () => {
    state.acknowledged = true;
    state.acknowledgedAt = workspace.now();
    workspace.changes.announce();
  });
  return state;
}

/** Ends the thread's streams, but leaves its status for the app to set. */
export function pressNativeStop(place: Place, from = place.room.owner): void {
  const { workspace, room, threadTs } = place;
  const working = threadTs && room.session(threadTs)?.status === "processing";
  if (!working || !workspace.subscribes("agent_session_stopped")) {
    throw new Error("No Stop button is on screen: it shows in a thread where an agent is working.");
  }
  const event = {
    type: "agent_session_stopped",
    channel: room.id,
    thread_ts: threadTs,
    user: workspace.person(from).id,
    streaming_message_ts: interruptStreams(workspace, threadTs),
    event_ts: workspace.ts(),
  };
  tell(place, [["agent_session_stopped", event]]);
}
