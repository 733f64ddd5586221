import { type ConnectContext, type Connection, defineChannel } from "@underway/delivery/channel";
import { SocketRelay } from "@underway/proxy";
import {
  type APIUser,
  type Client,
  DiscordAPIError,
  Events,
  RequestMethod,
  Routes,
} from "discord.js";
import { type Account, accountSchema } from "./account.ts";
import { type Endpoint, endpointOf, request } from "./client.ts";
import { SlashCommands } from "./commands.ts";
import { diagnose } from "./diagnose.ts";
import { asAccountError } from "./errors.ts";
import { createClient, listen } from "./gateway.ts";
import type { Identity } from "./history.ts";
import { PrivateReplies } from "./replies.ts";
import { createTransport } from "./transport.ts";

const NO_CONTENT =
  "Without the Message Content intent, Discord hides the text of server messages that do not " +
  "@mention this bot, follow-ups in its own threads included. To read them, turn the intent on at " +
  "the Bot page of the Developer Portal and set messageContent to true";

/**
 * Discord as a channel, by the Gateway. Pass it to `runChannel` or `readConfig` to serve the
 * accounts of a config. For a bot that you already have, use `discordLive`.
 */
export const discord = defineChannel({
  id: "discord",
  accountSchema,
  secrets: { botToken: { env: "DISCORD_BOT_TOKEN" } },
  bareCommands: true,
  connect,
  diagnose,
});

async function connect(account: Account, { logger, signal }: ConnectContext): Promise<Connection> {
  const endpoint = endpointOf(account);
  const me = await signIn(endpoint, signal).catch((error: unknown) => {
    const cause = error instanceof Error ? error.message || error.name : String(error);
    throw asAccountError(error) ?? new Error(`Discord could not be reached: ${cause}`);
  });

  let client: Client | undefined;
  const slash = { commands: new SlashCommands(endpoint), replies: new PrivateReplies(endpoint) };
  const identity = (): Identity => ({ botId: me.botId ?? client?.user?.id, client });
  let relay: SocketRelay | undefined;
  return {
    ...me,
    transport: createTransport(endpoint, identity, slash.replies),
    warnings: account.messageContent ? [] : [NO_CONTENT],
    listen(intake) {
      relay = new SocketRelay(account.proxy, (error) => client?.emit(Events.ShardError, error, 0));
      client = createClient(account, endpoint.options, relay);
      return listen(client, account, intake, logger, slash);
    },
    setCommands: (commands) => slash.commands.set(commands, signal),
    async stopListening() {
      relay?.close();
      await client?.removeAllListeners().destroy();
    },
  };
}

/** Checks the token, and says who the bot is, unless a proxy allows only the calls that log in. */
async function signIn(
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Pick<Connection, "name" | "botId">> {
  const get = { method: RequestMethod.Get, signal };
  try {
    const me = (await request(endpoint, { ...get, fullRoute: Routes.user() })) as APIUser;
    return { name: `@${me.username}`, botId: me.id };
  } catch (error) {
    if (!(error instanceof DiscordAPIError) || error.status === 401) throw error;
    await request(endpoint, { ...get, fullRoute: Routes.gatewayBot() });
    return { name: "a Discord bot" };
  }
}
