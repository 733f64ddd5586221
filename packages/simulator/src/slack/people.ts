import { noButton } from "../buttons.ts";
import type { ChatMessage, Press, PressOptions, SayOptions } from "../chat.ts";
import { APP_ID, BOT_USER, TEAM_ID } from "./app.ts";
import { mimeTypeOf } from "./files.ts";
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

/** Slack has no replies but threads, so `replyTo` writes in that message's thread. */
export function say(place: Place, typed: string, options: SayOptions): ChatMessage {
  const { workspace, room } = place;
  const { mention, replyTo, from = room.owner } = options;
  const files = (options.files ?? []).map(({ name, mimeType = mimeTypeOf(name), data }) => ({
    id: workspace.id("F"),
    name,
    mimeType,
    data: Buffer.from(data),
  }));
  const name = mention === true ? BOT_USER.name : mention?.replace(/^@/, "");
  const forApp = name === BOT_USER.name || name === BOT_USER.id;
  const address = name ? `<@${forApp ? BOT_USER.id : name}> ` : "";
  const text = (address + escape(typed).replace(WEB_ADDRESS, "<$&>")).trim();
  if (!text && files.length === 0) throw new Error("A person cannot send an empty message.");
  const parent = replyTo === undefined ? undefined : postById(room, replyTo);
  const post = workspace.compose({
    author: { ...workspace.person(from), bot: false },
    content: { text, blocks: [], literal: true },
    threadTs: parent ? (parent.threadTs ?? parent.ts) : place.threadTs,
    files,
  });
  for (const file of files) workspace.files.set(file.id, file);
  workspace.place(room, post);
  const wire = workspace.wire(post);
  const mentioned: Notice = [
    "app_mention",
    { ...wire, type: "app_mention", subtype: undefined, channel: room.id, event_ts: post.ts },
  ];
  const message = messageNotice(room, post.ts, wire);
  tell(place, forApp && room.type !== "im" ? [message, mentioned] : [message]);
  return workspace.view(post);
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
  const found = visible.findLast(({ action }) => action.text.text === label);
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
