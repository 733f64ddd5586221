import type { Logger } from "@underway/core";
import { type AccountError, type Intake, outageLog } from "@underway/delivery/channel";
import type { SocketRelay } from "@underway/proxy";
import {
  type ChatInputCommandInteraction,
  Client,
  Events,
  GatewayIntentBits as Intent,
  type Message,
  Options,
  Partials,
  type RESTOptions,
  Status,
  version,
  WebSocketShardEvents,
} from "discord.js";
import type { Account } from "./account.ts";
import type { SlashCommands } from "./commands.ts";
import { asAccountError, closedForGood } from "./errors.ts";
import { isEdit, toCommand, toMessage, toPress } from "./inbound.ts";
import { missingPermissions } from "./permissions.ts";
import { relayedGateway } from "./relay.ts";
import type { PrivateReplies } from "./replies.ts";
import { followThreads } from "./threads.ts";

const INTENTS = [Intent.Guilds, Intent.GuildMessages, Intent.DirectMessages];
/** In seconds. Left alone, discord.js keeps the last 200 messages of every channel for good. */
const MESSAGE_SWEEP = { interval: 600, lifetime: 600 };

/** A client that only listens. discord.js resumes or reopens its socket whenever that drops. */
export function createClient(
  { messageContent }: Account,
  rest: Partial<RESTOptions>,
  relay?: SocketRelay,
): Client {
  return new Client({
    intents: messageContent ? [...INTENTS, Intent.MessageContent] : INTENTS,
    // Without these, no direct message is emitted, nor an edit of a message that has left the cache.
    partials: [Partials.Channel, Partials.Message],
    sweepers: { ...Options.DefaultSweeperSettings, messages: MESSAGE_SWEEP },
    rest,
    ...(relay && { ws: relayedGateway(relay) }),
  });
}

interface Slash {
  readonly commands: SlashCommands;
  readonly replies: PrivateReplies;
}

/** Logs the client in, and hands on what it hears. */
export async function listen(
  client: Client,
  { botToken, threads }: Account,
  intake: Intake,
  logger: Logger,
  slash?: Slash,
): Promise<void> {
  const advised = new Set<string>();
  const withThread = followThreads(logger);
  async function hear(message: Message, edited = false): Promise<void> {
    const { channel } = message;
    const inbound = await withThread(channel, (isOwn) => toMessage(message, threads, isOwn));
    if (!inbound) return;
    if (edited) return intake.receive({ ...inbound, edited });
    const { chat } = inbound.address;
    const missing = inbound.addressed ? missingPermissions(channel, threads) : [];
    if (missing.length > 0 && !advised.has(chat)) {
      advised.add(chat);
      logger.warn({ chat }, `Give the bot these permissions in the channel: ${missing.join(", ")}`);
    }
    await intake.receive(inbound);
  }

  async function obey(use: ChatInputCommandInteraction): Promise<void> {
    const command = slash?.commands.find(use);
    if (!slash || !command) return;
    const inbound = toCommand(use);
    slash.replies.open(use, inbound.text, command.isPrivate).catch((error: unknown) => {
      // The error itself holds the request's URL, and in it the interaction's token.
      const cause = error instanceof Error ? error.message : undefined;
      logger.warn(
        { cause },
        "A slash command could not be acknowledged, and is obeyed all the same",
      );
    });
    await intake.receive(inbound);
  }

  const onError = (error: unknown): void =>
    logger.error({ error }, "An event could not be handled");
  client.on(Events.Error, onError);
  client.on(Events.MessageCreate, (message) => void hear(message).catch(onError));
  client.on(Events.MessageUpdate, (old, message) => {
    if (!message.partial && isEdit(old, message)) hear(message, true).catch(onError);
  });
  client.on(Events.InteractionCreate, (interaction) => {
    if (interaction.isChatInputCommand()) obey(interaction).catch(onError);
    const press = toPress(interaction);
    if (press) intake.receive(press).catch(onError);
  });
  const outages = outageLog("Discord", logger);
  client.on(Events.ShardError, ({ message }) => outages.down(message));
  client.on(Events.ShardReconnecting, () => outages.down());
  client.on(Events.ShardResume, () => outages.up()).on(Events.ShardReady, () => outages.up());
  client.on(Events.ShardResume, (shardId) => finishLogin(client, shardId, logger));

  let open = false;
  let fault: AccountError | undefined;
  client.on(Events.ShardDisconnect, ({ code }) => {
    fault = closedForGood(code);
    if (open) intake.fail(fault);
  });
  await client.login(botToken).catch((error: unknown) => {
    throw fault ?? asAccountError(error) ?? error;
  });
  open = true;
}

/**
 * discord.js holds back every message until a login's guilds have come, but does not count those
 * that a resume replays. If the socket drops just after login, the bot would never hear anything.
 * So a resume is taken as the end of the login.
 */
function finishLogin(client: Client, shardId: number, logger: Logger): void {
  const isReady = (): boolean => client.ws.status === Status.Ready;
  if (isReady()) return;
  client.ws.shards.get(shardId)?.emit(WebSocketShardEvents.AllReady);
  if (isReady()) return;
  logger.error(
    { version },
    "The connection dropped during login, and this version of discord.js did not recover. The bot hears nothing until it is restarted",
  );
}
