import { Changes } from "../changes.ts";
import type { ChatMessage, Press, User } from "../chat.ts";
import { Courier } from "../courier.ts";
import type { SimulatorOptions } from "../simulator.ts";
import { APP_ID, BOT_USER, EVENT_SCOPES, SCOPES, TEAM_ID } from "./app.ts";
import type { SlackSubscription } from "./app.ts";
import { Refusal } from "./errors.ts";
import { MAX_PAGE } from "./limits.ts";
import type { Content, Post, StoredFile } from "./post.ts";
import { RequestUrl } from "./request-url.ts";
import { Room } from "./room.ts";
import type { Notice } from "./room.ts";
import { Sockets } from "./sockets.ts";
import type { Stream } from "./stream.ts";
import { toChatMessage } from "./view.ts";
import { wireMessage } from "./wire.ts";

/** How the app is installed. */
export interface Installation extends SimulatorOptions {
  /** The bot token. */
  readonly token?: string;
  /** The app-level token, for Socket Mode. */
  readonly appToken?: string;
  /** What requests to the Request URL are signed with. */
  readonly signingSecret?: string;
  /** A URL on 127.0.0.1 that takes events and presses, in place of Socket Mode. */
  readonly requestUrl?: string;
  /** Whether the app is declared as an agent, with sessions and the native Stop. Defaults to true. */
  readonly agent?: boolean;
  /** The events that the app subscribes to. Defaults to all. */
  readonly events?: readonly SlackSubscription[];
  /** The most messages in a page of a thread, whatever is asked for. Defaults to 1,000. */
  readonly pageSize?: number;
}

/** A button press, and what its `response_url` may still do. */
export interface Interaction {
  readonly room: Room;
  readonly post: Post;
  readonly userId: string;
  readonly at: number;
  readonly press: { -readonly [Key in keyof Press]: Press[Key] };
  responses: number;
}

type Writing = Pick<Post, "content" | "threadTs"> & Partial<Post>;

/** Everything on one server: the app, people, channels and files. */
export class Workspace {
  /** The server's own URL, known once it listens. */
  origin = "";
  readonly now: () => number;
  readonly agent: boolean;
  readonly pageSize: number;
  readonly tokens: { readonly bot: string; readonly app: string };
  readonly scopes: Set<string>;
  readonly sockets: Sockets;
  readonly courier: Courier;
  readonly signingSecret: string;
  /** Where events and presses go. */
  outlet: Sockets | RequestUrl;
  readonly changes = new Changes();
  readonly revoked = new Set<"bot" | "app">();
  readonly people = new Map<string, User>([[BOT_USER.id, BOT_USER]]);
  readonly files = new Map<string, StoredFile>();
  readonly uploads = new Map<string, { name: string; length: number; data?: Uint8Array }>();
  readonly streams = new Map<Post, Stream>();
  readonly interactions = new Map<string, Interaction>();
  readonly #events: readonly string[];
  readonly #rooms = new Map<string, Room>();
  #serial = 0;

  constructor(options: Installation) {
    const { token = "xoxb-simulated", appToken = "xapp-simulated", agent = true } = options;
    this.now = options.now ?? Date.now;
    this.agent = agent;
    this.pageSize = options.pageSize ?? MAX_PAGE;
    this.tokens = { bot: token, app: appToken };
    this.scopes = new Set(agent ? [...SCOPES, "assistant:write"] : SCOPES);
    this.sockets = new Sockets(options.sleep);
    this.courier = new Courier(options.sleep);
    this.signingSecret = options.signingSecret ?? "simulated-signing-secret";
    this.outlet = options.requestUrl ? new RequestUrl(options.requestUrl, this) : this.sockets;
    this.#events = options.events ?? Object.keys(EVENT_SCOPES);
  }

  /** An id that this server has not given out before. */
  id(prefix: string): string {
    return prefix + String(++this.#serial).padStart(6, "0");
  }

  ts(): string {
    return this.id(`${Math.floor(this.now() / 1000)}.`);
  }

  person(user: User = { id: "1001", name: "User" }): User {
    this.people.set(user.id, user);
    return user;
  }

  room(type: Room["type"], owner: User): Room {
    const id = type === "im" ? `D${owner.id}` : this.id("C00");
    const room = this.#rooms.get(id) ?? new Room({ id, type, owner }, this.now);
    this.#rooms.set(id, room);
    return room;
  }

  /** The channel that a call names, if the app may act in it. */
  enter(id: string): Room {
    const room = this.#rooms.get(id);
    if (!room) throw new Refusal("channel_not_found");
    if (room.barred) throw new Refusal(room.barred);
    return room;
  }

  requireScope(needed: string): void {
    if (this.scopes.has(needed)) return;
    throw new Refusal("missing_scope", { fields: { needed, provided: [...this.scopes].join() } });
  }

  subscribes(event: SlackSubscription): boolean {
    const scope = EVENT_SCOPES[event];
    return this.#events.includes(event) && (scope === undefined || this.scopes.has(scope));
  }

  notify(room: Room, [subscription, event]: Notice): void {
    if (!this.subscribes(subscription) || room.barred || this.revoked.has("bot")) return;
    this.outlet.send("events_api", {
      type: "event_callback",
      team_id: TEAM_ID,
      api_app_id: APP_ID,
      event_id: this.id("Ev"),
      event_time: Math.floor(this.now() / 1000),
      authorizations: [{ team_id: TEAM_ID, user_id: BOT_USER.id, is_bot: true }],
      event,
    });
  }

  view(post: Post): ChatMessage {
    return toChatMessage(post, (id) => this.people.get(id)?.name ?? id);
  }

  wire(post: Post): object {
    return wireMessage(post, this.origin);
  }

  /** A message that is not yet anywhere, by the app unless it names an author. */
  compose(writing: Writing): Post {
    const stamp = { ts: this.ts(), sentAt: this.now(), edits: 0 };
    return { ...stamp, author: BOT_USER, files: [], unfurls: true, ...writing };
  }

  /** Shows a message without telling the app. */
  place(room: Room, post: Post): void {
    room.posts.set(post.ts, post);
    room.screen(post.threadTs).show(this.view(post));
  }

  /** Shows a message of the app's own, which is echoed to it like any other. */
  publish(room: Room, writing: Writing): Post {
    const post = this.compose(writing);
    this.place(room, post);
    this.notify(room, messageNotice(room, post.ts, this.wire(post)));
    return post;
  }

  edit(room: Room, post: Post, content: Content, fields?: object): void {
    const previous_message = this.wire(post);
    post.content = content;
    post.fields = { ...post.fields, ...fields };
    post.edits++;
    this.place(room, post);
    this.#report(room, { subtype: "message_changed", message: this.wire(post), previous_message });
  }

  /** Deletes a file, and with it each message that held nothing else. */
  removeFile(file: StoredFile): void {
    this.files.delete(file.id);
    for (const room of this.#rooms.values()) {
      for (const post of room.posts.values()) {
        const isOnlyThat = post.files.length === 1 && post.content.text === "";
        if (isOnlyThat && post.files[0]?.id === file.id) this.remove(room, post);
      }
    }
  }

  remove(room: Room, post: Post): void {
    room.posts.delete(post.ts);
    room.screen(post.threadTs).remove(post.ts);
    this.streams.delete(post);
    const previous_message = this.wire(post);
    this.#report(room, { subtype: "message_deleted", deleted_ts: post.ts, previous_message });
  }

  #report(room: Room, change: object): void {
    this.notify(room, messageNotice(room, this.ts(), { ...change, hidden: true }));
  }
}

export function messageNotice({ id, type }: Room, ts: string, fields: object): Notice {
  return [
    type === "im" ? "message.im" : "message.channels",
    { type: "message", ts, event_ts: ts, channel: id, channel_type: type, ...fields },
  ];
}
