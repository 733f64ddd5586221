import { Changes } from "../changes.ts";
import type { ChatFile, User } from "../chat.ts";
import type { Courier } from "../courier.ts";
import { createBot } from "./bot.ts";
import type { Bot, TelegramBot, WireUser } from "./bot.ts";
import { badRequest, forbidden } from "./errors.ts";
import type { Params } from "./params.ts";
import type { StoredFile } from "./post.ts";
import { Room } from "./room.ts";

const DEFAULT_USER: User = { id: "1001", name: "User" };
const GROUP_ID_BASE = { group: -4_000_000_000, supergroup: -1_002_000_000_000 };

/** Everything on one server: bots, people, chats and files. */
export class World {
  readonly changes = new Changes();
  readonly files = new Map<string, StoredFile>();
  readonly bots: readonly [Bot, ...Bot[]];
  readonly now: () => number;
  readonly courier: Courier;
  /** Where a local server keeps its files. */
  filesDir: string | undefined;
  readonly #people = new Set<string>();
  /** Groups by id. Private chats by bot and id, since each bot has its own with a person. */
  readonly #rooms = new Map<string, Room>();
  #serial = 0;

  constructor(settings: readonly TelegramBot[], now: () => number, courier: Courier) {
    const [first, ...others] = settings.map((bot) => createBot(bot, now));
    if (!first) throw new Error("The simulator needs at least one bot.");
    this.bots = [first, ...others];
    this.now = now;
    this.courier = courier;
    const names = new Set(this.bots.flatMap(({ user, username }) => [user.id, username]));
    if (names.size < this.bots.length * 2) {
      throw new Error(
        "Each bot needs its own username, and its own digits at the start of its token.",
      );
    }
  }

  /** A number that this server has not given out before. */
  serial(): number {
    return ++this.#serial;
  }

  /** The bot with this username, or the first. */
  bot(username = this.bots[0].username): Bot {
    const bot = this.bots.find((each) => each.username === username.replace(/^@/, ""));
    if (!bot) throw new Error(`The simulator has no bot called ${username}.`);
    return bot;
  }

  person({ id, name }: User = DEFAULT_USER): WireUser {
    if (!/^[1-9]\d{0,14}$/.test(id)) {
      throw new Error(`A Telegram user id is a positive whole number, not "${id}".`);
    }
    this.#people.add(id);
    return { id: Number(id), is_bot: false, first_name: name };
  }

  storeFile(file: ChatFile): StoredFile {
    const stored = { ...file, id: `file-${this.serial()}` };
    this.files.set(stored.id, stored);
    return stored;
  }

  dm(owner: WireUser, bot: Bot): Room {
    const key = `${bot.username} ${owner.id}`;
    const hasTopics = bot.topics ?? false;
    const room =
      this.#rooms.get(key) ??
      new Room({ id: owner.id, type: "private", hasTopics, owner, bots: [bot] }, this.now);
    this.#rooms.set(key, room);
    return room;
  }

  group(type: "group" | "supergroup", hasTopics: boolean): Room {
    const id = GROUP_ID_BASE[type] - this.serial();
    const room = new Room({ id, type, hasTopics, owner: this.person(), bots: this.bots }, this.now);
    this.#rooms.set(String(id), room);
    return room;
  }

  /** The chat that a call names, if the bot may act in it. */
  enter(bot: Bot, params: Params): Room {
    const id = params.string("chat_id");
    if (!id) throw badRequest("chat_id is empty");
    const room = this.#rooms.get(id.startsWith("-") ? id : `${bot.username} ${id}`);
    if (!room && this.#people.has(id))
      throw forbidden("bot can't initiate conversation with a user");
    if (!room) throw badRequest("chat not found");
    room.checkAccess(bot);
    return room;
  }
}

/** What a Bot API method is called with. */
export interface Invocation {
  readonly world: World;
  readonly bot: Bot;
  readonly params: Params;
  /** Aborts when the client has gone. */
  readonly signal: AbortSignal;
}
