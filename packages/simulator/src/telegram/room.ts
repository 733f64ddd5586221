import { Screen } from "../screen.ts";
import type { Bot, WireUser } from "./bot.ts";
import { badRequest, forbidden } from "./errors.ts";
import { toChatMessage } from "./post.ts";
import type { Content, Post } from "./post.ts";
import type { UpdateKind } from "./updates.ts";

export const GENERAL_TOPIC_ID = 1;

/** Leaves the small numbers to topics that a test names itself. */
const FIRST_MESSAGE_ID = 101;

/** A bot's standing in a chat. In a private chat, `kicked` is blocked and `left` is not started. */
export type Standing = "member" | "administrator" | "restricted" | "kicked" | "left";

export interface RoomSettings {
  readonly id: number;
  readonly type: "private" | "group" | "supergroup";
  readonly hasTopics: boolean;
  /** Who acts when a test names nobody. */
  readonly owner: WireUser;
  readonly bots: readonly [Bot, ...Bot[]];
}

/** One Telegram chat, with all its topics. */
export class Room implements RoomSettings {
  readonly id: number;
  readonly type: RoomSettings["type"];
  readonly hasTopics: boolean;
  readonly owner: WireUser;
  readonly bots: RoomSettings["bots"];
  readonly posts = new Map<number, Post>();
  readonly topics = new Map<number, "open" | "closed" | "deleted">();
  readonly standings: Map<Bot, Standing>;
  /** The screens whose draft stays for a moment after Stop. */
  readonly keepsDraft = new Set<Screen>();
  /** The ids of the people who are admins. */
  readonly admins = new Set<number>();
  /** Each message's reaction by a bot. */
  readonly reactions = new Map<number, string>();
  /** It holds a channel's direct messages, with a topic for each person. */
  isChannelDirect = false;
  /** The chat's person deleted their account, or the group was deleted. */
  gone = false;
  migratedTo: number | undefined;
  lastBotToPost: Bot | undefined;
  lastUpdate: { kind: UpdateKind; payload: object; bots: readonly Bot[] } | undefined;
  readonly #screens = new Map<number | undefined, Screen>();
  readonly #now: () => number;
  #nextId = FIRST_MESSAGE_ID;

  constructor(settings: RoomSettings, now: () => number) {
    this.id = settings.id;
    this.type = settings.type;
    this.hasTopics = settings.hasTopics;
    this.owner = settings.owner;
    this.bots = settings.bots;
    this.standings = new Map(settings.bots.map((bot) => [bot, "member"]));
    this.#now = now;
  }

  screen(topicId: number | undefined): Screen {
    const screen = this.#screens.get(topicId) ?? new Screen(this.#now);
    this.#screens.set(topicId, screen);
    return screen;
  }

  /** Messages and topics share one sequence. */
  nextId(): number {
    while (this.topics.has(this.#nextId)) this.#nextId++;
    return this.#nextId++;
  }

  /** Posts a message, which ends the draft and its author's typing. */
  add(content: Content): Post {
    const post = { ...content, id: this.nextId(), sentAt: this.#now(), edits: 0 };
    this.lastBotToPost = this.bots.find(({ user }) => user === post.from) ?? this.lastBotToPost;
    this.screen(post.topicId).endDraft();
    this.screen(post.topicId).showTyping(String(post.from.id), 0);
    return this.store(post);
  }

  store(post: Post): Post {
    this.posts.set(post.id, post);
    this.screen(post.topicId).show(toChatMessage(post));
    return post;
  }

  remove({ id, topicId }: Post): void {
    this.posts.delete(id);
    this.screen(topicId).remove(String(id));
  }

  /** The bots that are in the chat now. */
  present(): Bot[] {
    return this.bots.filter(
      (bot) => !["kicked", "left"].includes(this.standings.get(bot) ?? "left"),
    );
  }

  notify(bots: readonly Bot[], kind: UpdateKind, payload: object): void {
    this.lastUpdate = { kind, payload, bots };
    for (const bot of bots) bot.updates.push(kind, payload);
  }

  /** Refuses a bot that can do nothing here. */
  checkAccess(bot: Bot): void {
    const direct = this.type === "private";
    if (this.migratedTo !== undefined) {
      throw badRequest("group chat was upgraded to a supergroup chat", {
        migrate_to_chat_id: this.migratedTo,
      });
    }
    if (this.gone) throw forbidden(direct ? "user is deactivated" : "the group chat was deleted");
    if (this.standings.get(bot) === "kicked") {
      throw forbidden(
        direct ? "bot was blocked by the user" : `bot was kicked from the ${this.type} chat`,
      );
    }
    if (this.standings.get(bot) === "left") {
      throw forbidden(
        direct
          ? "bot can't initiate conversation with a user"
          : `bot is not a member of the ${this.type} chat`,
      );
    }
  }

  /** Refuses a bot that may not post in this topic, or outside topics if there is none. */
  checkPosting(bot: Bot, topicId: number | undefined): void {
    const topic = this.topics.get(topicId ?? GENERAL_TOPIC_ID);
    if (topicId !== undefined && (topicId === GENERAL_TOPIC_ID || !topic || topic === "deleted")) {
      throw badRequest("message thread not found");
    }
    if (topic === "closed") throw badRequest("TOPIC_CLOSED");
    if (this.standings.get(bot) === "restricted") {
      throw badRequest("not enough rights to send text messages to the chat");
    }
  }
}
