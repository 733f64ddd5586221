import { Changes } from "../changes.ts";
import type { ChatFile, Press, User } from "../chat.ts";
import { Screen } from "../screen.ts";
import { createBot } from "./bot.ts";
import type { Bot, DiscordBot } from "./bot.ts";
import { refusal } from "./errors.ts";
import type { Directory } from "./markup.ts";
import { USUAL_PERMISSIONS } from "./permissions.ts";
import type { DiscordPermission } from "./permissions.ts";
import type { Attachment, Author } from "./post.ts";
import { Room } from "./room.ts";
import type { Thread } from "./room.ts";

const DEFAULT_PERSON: User = { id: "1001", name: "User" };

/** Snowflakes count from 2015. An earlier clock reads as 2016, which gives ids their 18 digits. */
const DISCORD_EPOCH_MS = Date.UTC(2015, 0);
const EARLIEST_MS = Date.UTC(2016, 0);

/** A button press or the use of a slash command, from the moment it is made until its token dies. */
export interface Interaction {
  readonly id: string;
  readonly bot: Bot;
  readonly room: Room;
  readonly at: number;
  readonly isCommand: boolean;
  readonly press: { -readonly [Key in keyof Press]: Press[Key] };
  /** The message that `@original` names, or undefined if that is a private note. */
  originalId: string | undefined;
}

/** What a bot without Embed Links meets when it sends an embed. */
export type EmbedPolicy = "refuse" | "strip";

/** Everything that the server knows: one guild, its channels, and the direct chats. */
export class World implements Directory {
  readonly changes = new Changes();
  readonly now: () => number;
  readonly embedPolicy: EmbedPolicy;
  readonly guildId: string;
  /** What the guild's roles allow, before a channel has its say. */
  rolePermissions: readonly DiscordPermission[] = USUAL_PERMISSIONS;
  readonly bots: readonly [Bot, ...Bot[]];
  readonly users = new Map<string, Author>();
  readonly rooms = new Map<string, Room>();
  readonly files = new Map<string, Attachment>();
  /** By token. */
  readonly interactions = new Map<string, Interaction>();
  /** The server's own URL, known once it listens. */
  origin = "";
  readonly #screens = new Map<string, Screen>();
  #lastId = 0n;

  constructor(bots: readonly DiscordBot[], now: () => number, embedPolicy: EmbedPolicy) {
    this.now = now;
    this.embedPolicy = embedPolicy;
    this.guildId = this.snowflake();
    const [first, ...others] = bots.map((bot) => createBot(bot, this.snowflake()));
    if (!first) throw new Error("The simulator needs at least one bot.");
    this.bots = [first, ...others];
    for (const { user } of this.bots) this.users.set(user.id, user);
  }

  snowflake(): string {
    const stamp = BigInt(Math.floor(Math.max(this.now(), EARLIEST_MS)) - DISCORD_EPOCH_MS) << 22n;
    this.#lastId = stamp > this.#lastId ? stamp : this.#lastId + 1n;
    return String(this.#lastId);
  }

  userName(id: string): string | undefined {
    return this.users.get(id)?.name;
  }

  channelName(id: string): string | undefined {
    return this.rooms.get(id)?.name;
  }

  bot(username?: string): Bot {
    const bot = this.bots.find((each) => each.username === (username ?? each.username));
    if (!bot) throw new Error(`There is no bot named ${username}.`);
    return bot;
  }

  person({ id, name }: User = DEFAULT_PERSON): Author {
    if (!/^\d{1,20}$/.test(id)) throw new Error(`A Discord user id is a number, not "${id}".`);
    const person = { id, name, bot: false };
    this.users.set(id, person);
    return person;
  }

  /** A thread's screen can be watched before anyone has opened the thread. */
  screen(id: string): Screen {
    const screen = this.#screens.get(id) ?? new Screen(this.now);
    this.#screens.set(id, screen);
    return screen;
  }

  dm(recipient: Author, bot: Bot): Room {
    const known = [...this.rooms.values()].find(
      (room) => room.recipient?.id === recipient.id && room.bots[0] === bot,
    );
    return known ?? this.#add(this.snowflake(), recipient.name, { recipient, bots: [bot] });
  }

  channel(): Room {
    return this.#add(this.snowflake(), `channel-${this.rooms.size + 1}`, {});
  }

  thread(id: string, name: string, thread: Thread): Room {
    return this.#add(id, name, { thread });
  }

  attach(file: ChatFile): Attachment {
    const attachment = { ...file, id: this.snowflake() };
    this.files.set(attachment.id, attachment);
    return attachment;
  }

  /** The channel that a bot's call names, if the bot may see it. */
  enter(bot: Bot, id: string): Room {
    const room = this.rooms.get(id);
    if (!room || room.gone) throw refusal(10003);
    if (!room.bots.includes(bot) || !room.permissions.has("ViewChannel")) throw refusal(50001);
    return room;
  }

  #add(id: string, name: string, rest: Partial<Pick<Room, "recipient" | "bots" | "thread">>): Room {
    const room = new Room({ id, name, screen: this.screen(id), bots: this.bots, ...rest });
    this.rooms.set(id, room);
    return room;
  }
}

/** One call, as the code behind a route sees it. */
export interface Invocation {
  readonly world: World;
  readonly bot: Bot;
  /** The parts of the path. Those that the route lacks are empty. */
  readonly path: Readonly<
    Record<"channel" | "message" | "id" | "token" | "command" | "emoji", string>
  >;
  readonly query: URLSearchParams;
  readonly body: Readonly<Record<string, unknown>>;
  readonly files: readonly ChatFile[];
}
