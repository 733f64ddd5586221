import type { ChatFile, Press } from "../chat.ts";
import { Updates } from "./updates.ts";

/** A bot that the server knows. */
export interface TelegramBot {
  /** Of the form `123456:secret`. The digits are the bot's id. */
  readonly token: string;
  readonly username: string;
  /** Privacy mode: in groups, only commands and replies reach the bot. Off by default. */
  readonly privacy?: boolean;
  /** Whether the bot's private chats have topics. */
  readonly topics?: boolean;
}

/** A `User`, as it goes over the wire. */
export interface WireUser {
  readonly id: number;
  readonly is_bot: boolean;
  readonly first_name: string;
  readonly username?: string;
}

export interface OpenPress {
  readonly at: number;
  readonly press: { -readonly [Key in keyof Press]: Press[Key] };
}

/** A bot and what the server keeps for it. */
export interface Bot extends TelegramBot {
  readonly user: WireUser;
  readonly updates: Updates;
  /** The presses that it has not answered, by query id. */
  readonly presses: Map<string, OpenPress>;
  /** Its download links, by `file_path`. */
  readonly links: Map<string, { readonly file: ChatFile; readonly until: number }>;
  /** Its command menus, by scope and language. */
  readonly commands: Map<string, readonly object[]>;
  revoked: boolean;
}

export function createBot(settings: TelegramBot, now: () => number): Bot {
  const { token, username } = settings;
  const id = /^(\d+):[\w-]+$/.exec(token)?.[1];
  if (!id) throw new Error(`The token of @${username} must have the form 123456:secret.`);
  return {
    ...settings,
    user: { id: Number(id), is_bot: true, first_name: username, username },
    updates: new Updates(now),
    presses: new Map(),
    links: new Map(),
    commands: new Map(),
    revoked: false,
  };
}
