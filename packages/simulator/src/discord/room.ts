import type { Screen } from "../screen.ts";
import type { Bot } from "./bot.ts";
import { refusal } from "./errors.ts";
import { USUAL_PERMISSIONS } from "./permissions.ts";
import type { DiscordPermission } from "./permissions.ts";
import type { Author, Post } from "./post.ts";

/** What a thread has that other channels do not. */
export interface Thread {
  readonly parent: Room;
  readonly ownerId: string;
  archived: boolean;
  locked: boolean;
  archiveMinutes: number;
}

interface RoomSettings {
  readonly id: string;
  readonly name: string;
  readonly screen: Screen;
  readonly bots: readonly [Bot, ...Bot[]];
  /** The person in a direct chat. */
  readonly recipient?: Author;
  readonly thread?: Thread;
}

/** One Discord channel: a direct chat, a guild's text channel, or a thread. */
export class Room {
  readonly id: string;
  readonly screen: Screen;
  readonly bots: RoomSettings["bots"];
  readonly recipient: Author | undefined;
  readonly thread: Thread | undefined;
  /** What bots may do here. A thread shares its parent's. */
  readonly permissions: Set<DiscordPermission>;
  readonly posts = new Map<string, Post>();
  /** The bots' reactions, by message. */
  readonly reactions = new Map<string, Set<string>>();
  name: string;
  deleted = false;
  /** The person in a direct chat takes no messages from the bot. */
  blocked = false;
  /** Sends the latest message or press of a person again. */
  repeat: (() => void) | undefined;

  constructor({ id, name, screen, bots, recipient, thread }: RoomSettings) {
    this.id = id;
    this.name = name;
    this.screen = screen;
    this.bots = bots;
    this.recipient = recipient;
    this.thread = thread;
    this.permissions = thread?.parent.permissions ?? new Set(USUAL_PERMISSIONS);
  }

  get gone(): boolean {
    return this.deleted || this.thread?.parent.deleted === true;
  }

  require(permission: DiscordPermission): void {
    if (!this.permissions.has(permission)) throw refusal(50013);
  }

  /** Refuses a bot that may not write here. */
  checkPosting(): void {
    if (this.blocked) throw refusal(50007);
    this.require(this.thread ? "SendMessagesInThreads" : "SendMessages");
    if (this.thread?.locked && !this.permissions.has("ManageThreads")) throw refusal(160005);
  }

  post(id: string): Post {
    const post = this.posts.get(id);
    if (!post) throw refusal(10008);
    return post;
  }
}
