import type { CommandForm } from "./forms.ts";
import type { Author, Post } from "./post.ts";
import type { Dispatch, Session } from "./session.ts";

/** A bot that the server knows. */
export interface DiscordBot {
  readonly token: string;
  readonly username: string;
  /** Whether the privileged Message Content intent is switched on for it. Defaults to true. */
  readonly messageContent?: boolean;
}

/** A bot and what the server keeps for it. Its application has its user's id. */
export interface Bot extends Required<DiscordBot> {
  readonly user: Author;
  readonly sessions: Set<Session>;
  /** The messages that it sent with a nonce. */
  readonly nonces: Map<string, { readonly post: Post; readonly roomId: string }>;
  /** Its slash commands, by name. */
  readonly commands: Map<string, CommandForm & { readonly id: string }>;
  /** What happened before its first session, so that a test need not wait for one. */
  backlog: Dispatch[] | undefined;
  /** Whether its last attempt to log in was refused, so that nobody should wait for it. */
  turnedAway: boolean;
  identifies: number;
  revoked: boolean;
}

export function createBot(settings: DiscordBot, id: string): Bot {
  return {
    ...settings,
    messageContent: settings.messageContent ?? true,
    user: { id, name: settings.username, bot: true },
    sessions: new Set(),
    nonces: new Map(),
    commands: new Map(),
    backlog: [],
    turnedAway: false,
    identifies: 0,
    revoked: false,
  };
}

export function notify(bot: Bot, dispatch: Dispatch): void {
  bot.backlog?.push(dispatch);
  for (const session of bot.sessions) session.push(dispatch);
}
