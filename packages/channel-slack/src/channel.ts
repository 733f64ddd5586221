import {
  AccountError,
  type CommandInfo,
  type ConnectContext,
  type Connection,
  defineChannel,
  type Intake,
} from "@underway/delivery/channel";
import {
  type Account,
  accountSchema,
  OPTIONAL_SCOPES,
  REQUIRED_SCOPE,
  socketToken,
} from "./account.ts";
import { createClients, routeOf } from "./client.ts";
import { createDecoder } from "./decoder.ts";
import { diagnose } from "./diagnose.ts";
import { addScope, BAD_BOT_TOKEN, signInError } from "./errors.ts";
import { createDownload } from "./files.ts";
import { isDirect } from "./limits.ts";
import { Names } from "./names.ts";
import { type Envelope, openSocket, type Socket } from "./socket.ts";
import { createTransport } from "./transport.ts";
import { webhook } from "./webhook.ts";

/**
 * Slack as a channel, in Socket Mode or by HTTP. Pass it to `runChannel` or `readConfig` to serve
 * the accounts of a config. For a bot that you already have, use `slackLive`.
 */
export const slack = defineChannel({
  id: "slack",
  accountSchema,
  secrets: {
    botToken: { env: "SLACK_BOT_TOKEN" },
    appToken: { env: "SLACK_APP_TOKEN" },
    signingSecret: { env: "SLACK_SIGNING_SECRET" },
  },
  bareCommands: true,
  isDirect,
  webhook,
  connect,
  diagnose,
});

async function connect(
  account: Account,
  { logger, signal, isHeld }: ConnectContext,
): Promise<Connection> {
  const { botToken } = account;
  const route = routeOf(account);
  const clientFor = createClients(botToken, route, logger);
  const me = await clientFor(signal)
    .auth.test()
    .catch((error: unknown) => {
      throw signInError(error, BAD_BOT_TOKEN);
    });
  const { user_id: botUser, bot_id: bot } = me;
  // A person's own token signs in too, but as no bot.
  if (botUser === undefined || bot === undefined) throw new AccountError(BAD_BOT_TOKEN);
  const scopes = me.response_metadata?.scopes;
  const warnings = checkScopes(scopes);
  const names = new Names(clientFor, logger);
  if (scopes?.includes("users:read") === false) names.disable();
  let commands: readonly CommandInfo[] = [];
  const decode = createDecoder({
    account,
    clientFor,
    botUser,
    names,
    commands: () => commands,
    logger,
  });

  async function receive({ body, ack }: Envelope, intake: Intake): Promise<void> {
    const inbound = await decode(body);
    if (isHeld?.() === false) return;
    if (inbound?.type === "message") return intake.receive(inbound).then(() => ack());
    await Promise.all([ack(), inbound && intake.receive(inbound)]);
  }

  let socket: Socket | undefined;
  return {
    name: `@${me.user ?? botUser}`,
    botId: botUser,
    transport: createTransport(clientFor, {
      download: createDownload(botToken, route, clientFor),
      names,
      botUser: () => botUser,
    }),
    warnings,
    decode,
    // Slack takes prompts for one direct chat at a time, so they are set as each is opened.
    setCommands: async (given) => void (commands = given),
    async listen(intake) {
      const appToken = socketToken(account);
      // Slack learns of a Request URL from the app's settings.
      if (appToken === undefined) return;
      socket = openSocket(appToken, route, logger, {
        receive: (envelope) => receive(envelope, intake),
        fail: (error) => intake.fail(error),
      });
      await socket.opened;
    },
    stopListening: async () => socket?.close(),
  };
}

/** Throws if the bot cannot post. Otherwise says what else it cannot do, if Slack has told. */
function checkScopes(granted: readonly string[] | undefined): string[] {
  if (!granted) return [];
  if (!granted.includes(REQUIRED_SCOPE))
    throw new AccountError(`The bot cannot post. ${addScope(REQUIRED_SCOPE)}`);
  return Object.entries(OPTIONAL_SCOPES)
    .filter(([scope]) => !granted.includes(scope))
    .map(([scope, ability]) => `The bot cannot ${ability}. ${addScope(scope)}`);
}
