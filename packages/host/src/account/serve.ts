import { AccountError, type Connection, type Intake } from "@underway/delivery";
import { listedCommands } from "../commands/table.ts";
import { agentsOfAccount } from "../config/account-agents.ts";
import type { Inbox } from "../store/inbox.ts";
import { pause } from "../timing/wait.ts";
import { InboxListener } from "../webhooks/inbox-listener.ts";
import { type AccountContext, assemble } from "./assemble.ts";
import { connectAccount } from "./connect.ts";

/** Short, since a take-over waits through each of these, and most faults are over at once. */
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 60_000;

export interface ServeContext extends AccountContext {
  /** Where the account's webhook requests are left. */
  readonly inbox: Inbox;
  /** Called once the bot has signed in, before the account's stored jobs are read. */
  readonly onSignIn: () => Promise<void>;
  /** Called whenever an attempt to start has succeeded or failed. */
  readonly onAttempt: () => void;
}

/** Serves one account until the signal aborts or the platform refuses it. It never rejects. */
export async function serveAccount(context: ServeContext): Promise<void> {
  const { account, records, logger, scheduler, signal } = context;
  for (let waitMs = FIRST_RETRY_MS; !signal.aborted; waitMs = Math.min(waitMs * 2, MAX_RETRY_MS)) {
    try {
      await serveConnection(context);
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof AccountError) {
        logger.error({}, `${account.id} cannot run: ${error.message}`);
        break;
      }
      logger.warn({ error }, `${account.id} could not connect; trying again in ${waitMs / 1000}s`);
      context.onAttempt();
      await pause(waitMs, scheduler, signal);
    }
  }
  await records.close().catch((error: unknown) => {
    logger.error({ error }, "The latest progress is not stored, so a restart may repeat it");
  });
}

/** One connection of an account: connect, recover, listen, close. */
async function serveConnection(context: ServeContext): Promise<void> {
  const { account, records, logger, signal } = context;
  const link = await connectAccount(account, context);
  const { connection } = link;
  const service = assemble(link, context);
  // An account that has given up its webhook still owes an answer to what is in its inbox.
  const hasInbox = account.webhook !== undefined || connection.decode !== undefined;
  const listener = hasInbox ? new InboxListener(account.id, connection, context) : connection;
  let stopped: Promise<void> | undefined;
  const stopListening = (): Promise<void> =>
    (stopped ??= listener.stopListening().catch((error: unknown) => {
      logger.warn({ error }, "Intake did not close cleanly");
    }));

  let finish = (): void => {};
  try {
    await records.signIn(connection.botId);
    await context.onSignIn();
    await service.recover();
    await new Promise<void>((resolve, reject) => {
      if (signal.aborted) return resolve();
      finish = () => resolve();
      signal.addEventListener("abort", finish);
      const intake: Intake = { receive: (inbound) => service.receive(inbound), fail: reject };
      listener.listen(context.fence?.intake(intake) ?? intake).then(() => {
        if (!signal.aborted) service.open();
        logger.info(
          { agent: account.agent, streamMode: account.settings.streamMode },
          `${account.id} is listening as ${connection.name}`,
        );
        for (const warning of connection.warnings ?? []) logger.warn({}, warning);
        context.onAttempt();
        if (!signal.aborted) void offerCommands(connection, context);
      }, reject);
    });
    const drained = service.drain();
    // Where a new message can be left for the next start, presses and answers are heard to the end.
    if (!connection.transport || records.volatile) await stopListening();
    await drained;
  } finally {
    signal.removeEventListener("abort", finish);
    await stopListening();
    await service.close();
  }
}

/** Fills the platform's menu of commands. It never rejects, since typed commands work without it. */
async function offerCommands(
  connection: Connection,
  { account, agents, logger, signal }: ServeContext,
): Promise<void> {
  // A platform has one menu for all chats, so it lists what any of them can use.
  const { settings, overrides } = account;
  const chats = [settings, overrides?.inGroups, ...Object.values(overrides?.chats ?? {})];
  const offers = [
    ...chats.map((chat) => ({
      agents: [...new Set([chat?.agent ?? account.agent, ...(chat?.agents ?? [])])],
      controls: undefined,
    })),
    ...agentsOfAccount(account).map((name) => ({
      agents: [name],
      controls: agents.get(name)?.agent.controls,
    })),
  ];
  try {
    await connection.setCommands?.(listedCommands(settings.strings, ...offers));
  } catch (error) {
    if (signal.aborted) return;
    logger.warn({ error }, "The menu of commands could not be set. Typed commands still work");
  }
}
