// What a bot of one's own and the host inside it know of each other. Neither imports the other.
import type { Outcome } from "@underway/core";
import type { Address } from "../contract/address.ts";
import type { Channel, ConnectContext, Connection } from "../contract/channel.ts";
import type { InboundMessage, InboundPress, InboundStop } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import type { Secrets } from "../gate/secrets.ts";
import type { OwnBotOptions } from "./own-bot.ts";

/** What `embeddedHost` from `@underway/host` returns. Give it to one bot, as its `host` option. */
export interface EmbeddedHost {
  /** For `telegramLive` and its like. It may change in any release. */
  serve(bot: EmbeddingBot, options: OwnBotOptions): ServedBot;
}

/** A bot of one's own that has a host, which knows the agent. */
export interface HostedBot<Request, Target> {
  /**
   * Hands a message to the host. It resolves once that is stored and never waits for the run, so
   * await it. It never rejects, and resolves to `false` if the message could not be taken.
   */
  reply(request: Request, options?: HostedReplyOptions): Promise<boolean>;
  /**
   * Queues a request that nobody made in the chat, such as a scheduled job. It resolves when the
   * run has ended, and never rejects.
   */
  start(target: Target, request: { readonly text: string }): Promise<HostedStartResult>;
  /** Interrupts the runs, or leaves them at their checkpoints. Close the store after it. */
  close(): Promise<void>;
}

export interface HostedReplyOptions {
  /** Takes the place of the message's text. */
  readonly text?: string;
}

export interface HostedStartResult {
  /** `refused` never reached the agent. `unknown` was not seen to end, and may yet run. */
  readonly outcome: Outcome | "refused" | "unknown";
  /** The answer as Markdown, without secrets. */
  readonly text: string;
  /** Whether the chat holds the whole answer. */
  readonly delivered: boolean;
}

/** A channel's side: how to write as the bot. Its owner does the listening. */
export interface EmbeddingBot {
  readonly channel: Pick<Channel, "id" | "bareCommands" | "isDirect">;
  /** The bot's own token, as far as it is known yet. It is asked for again after `connect`. */
  secrets(): Secrets;
  /** It is called again after a pause if it rejects. */
  connect(
    context: ConnectContext,
  ): Promise<Pick<Connection, "name" | "botId"> & { readonly transport: Transport }>;
}

/** The host's side. */
export interface ServedBot extends HostedBot<
  InboundMessage | undefined,
  Pick<Address, "chat" | "thread">
> {
  /** Resolves once the press is stored, and never rejects. */
  handle(inbound: InboundPress | InboundStop): Promise<unknown>;
}
