import type { Finding, Level, Logger, StreamMode } from "@underway/core";
import type { z } from "zod";
import type { AccountError } from "./errors.ts";
import type { Inbound } from "./inbound.ts";
import type { Presenter } from "./presenter.ts";
import type { Transport } from "./transport.ts";
import type { Webhook } from "./webhook.ts";

export interface ConnectContext {
  readonly logger: Logger;
  /** Aborted when the account is no longer wanted. */
  readonly signal: AbortSignal;
  /**
   * Only where several nodes share the account. Once it says no, another node may be serving it, so
   * poll and acknowledge nothing more. The host itself guards the transport and the intake.
   */
  readonly isHeld?: () => boolean;
}

/** Where a connection hands what it hears. */
export interface Intake {
  /**
   * Resolves as soon as the message is recorded, and never waits for a run. Where the platform
   * allows, confirm receipt only after that.
   */
  receive(inbound: Inbound): Promise<void>;
  /** The connection has stopped listening for good. */
  fail(error: AccountError): void;
}

/** One account, signed in. A chat platform has a `transport`, and any other channel a `presenter`. */
export type Connection = Session &
  (
    | { readonly transport: Transport; readonly presenter?: undefined }
    | { readonly presenter: Presenter; readonly transport?: undefined }
  );

/** A chat command, as a platform's menu lists it. */
export interface CommandInfo {
  /** Lower-case letters, without the slash. */
  readonly name: string;
  /** One short line, in the account's language. */
  readonly description: string;
  /** Whether text may follow the name. */
  readonly takesArgument: boolean;
  /** Its reply concerns only whoever used it, so it is shown to them alone where that can be done. */
  readonly isPrivate: boolean;
}

interface Session {
  /** The bot's name on the platform, for the log. */
  readonly name: string;
  /**
   * The platform's own id of the bot. With it the host notices that an account has been given
   * another bot's token, or that a bot has moved to an account of another name.
   */
  readonly botId?: string;
  /** Settings on the platform's side that hide group messages from the bot, with their fixes. */
  readonly warnings?: readonly string[];
  /** Opens intake and resolves once it is open. It is not called for a connection that only sends. */
  listen(intake: Intake): Promise<void>;
  /**
   * Needed beside `Channel.webhook`: reads a payload that it accepted, perhaps on another node or
   * before a restart. Give it even if the account has no webhook now, since it may have had one.
   * If this throws, the payload is logged as unreadable and dropped.
   */
  decode?(payload: unknown): Inbound | undefined | Promise<Inbound | undefined>;
  /**
   * Offers the chat commands where people look for them, and leaves alone any that the bot's owner
   * has set. Only the host calls it, once listening has begun. If it throws, that is logged.
   */
  setCommands?(commands: readonly CommandInfo[]): Promise<void>;
  /** Ends intake, while the transport goes on working. Safe to call at any time. */
  stopListening(): Promise<void>;
  /** Releases whatever is left, after `stopListening` and the last write. */
  close?(): Promise<void>;
}

export interface Channel<Schema extends z.ZodObject = z.ZodObject> {
  /** The channel's key under `channels` in the config. */
  readonly id: string;
  /** The account keys that are this channel's own. Those that all channels share are not in it. */
  readonly accountSchema: Schema;
  /**
   * The account keys that hold secrets. No two accounts may share one, and they are kept out of
   * chats and logs. `env` names the variable that the `default` account falls back to.
   */
  readonly secrets?: Readonly<Record<string, { readonly env?: string }>>;
  /** The platform keeps `/` for itself, so a message that is just `stop` is a command too. */
  readonly bareCommands?: boolean;
  /** The channel lets in only those who may ask and approve, so `allowFrom` does not apply. */
  readonly guardsItself?: boolean;
  /** Its callers choose a node themselves, so every node serves its accounts, under no lease. */
  readonly local?: boolean;
  /** What `/mode` offers, if the channel cannot show every mode. */
  readonly streamModes?: readonly StreamMode[];
  /** What `/level` offers, if the channel cannot show every level. */
  readonly levels?: readonly Level[];
  /**
   * A message comes again for as long as `Intake.receive` rejects, so its sender is not told. It may
   * come again at once: the host paces its rejections.
   */
  readonly redelivers?: boolean;
  /** Tells a direct chat by its id alone, where the platform allows. Any other counts as a group. */
  isDirect?(chat: string): boolean;
  /**
   * For an account that hears by HTTP. It does no I/O. `listen` then only tells the platform where
   * to post, and `stopListening` leaves that in place, since another node may be going on.
   */
  webhook?(account: z.output<Schema>): Webhook | undefined;
  /** Checks the credentials. Throws an `AccountError` for anything that waiting cannot cure. */
  connect(account: z.output<Schema>, context: ConnectContext): Promise<Connection>;
  /**
   * For `doctor`, once `connect` has worked: checks what that does not. It must change nothing, and
   * leave a running bot undisturbed. What it throws is shown as a failure.
   */
  diagnose?(account: z.output<Schema>, context: ConnectContext): AsyncIterable<Finding>;
}

/** Gives `connect` the type of the account that `accountSchema` describes. */
export function defineChannel<Schema extends z.ZodObject>(
  channel: Channel<Schema>,
): Channel<Schema> {
  return channel;
}
