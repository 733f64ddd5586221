import { AccountError, type Intake, type Secrets } from "@underway/delivery";
import type { Fence } from "../cluster/fence.ts";
import type { EnabledAccount } from "../config/types.ts";
import { pause } from "../pause.ts";
import { Reception, type ReceptionContext } from "../reception/reception.ts";
import type { Inbox } from "../store/inbox.ts";
import { InboxListener } from "../webhooks/inbox-listener.ts";
import { connectAccount } from "./connect.ts";

/** Short, since a take-over waits through each of these, and most faults are over at once. */
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 60_000;

export interface AccountContext extends Omit<ReceptionContext, "live" | "storesJobs"> {
  /** How long the runs at work may go on once the host closes. */
  readonly graceMs: number;
  readonly secrets: Secrets;
  /** Where an account that has a webhook, or had one, hears from. */
  readonly inbox: Inbox;
  /** Only under a lease. */
  readonly fence?: Fence;
  /** Aborted when the host closes, or the account goes to another node. */
  readonly signal: AbortSignal;
  /** Called whenever an attempt to start has succeeded or failed. */
  readonly onAttempt: () => void;
}

/** Serves one account until the signal aborts or the platform refuses it. It never rejects. */
export async function serveAccount(
  account: EnabledAccount,
  context: AccountContext,
): Promise<void> {
  await serveWithRetries(account, context);
  await context.records.close().catch((error: unknown) => {
    context.logger.error(
      { error },
      "The latest progress is not stored, so a restart may repeat it",
    );
  });
}

async function serveWithRetries(account: EnabledAccount, context: AccountContext): Promise<void> {
  const { logger, scheduler, signal } = context;
  for (let waitMs = FIRST_RETRY_MS; !signal.aborted; waitMs = Math.min(waitMs * 2, MAX_RETRY_MS)) {
    try {
      await serveConnection(account, context);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof AccountError) {
        return logger.error({}, `${account.id} cannot run: ${error.message}`);
      }
      logger.warn({ error }, `${account.id} could not connect; trying again in ${waitMs / 1000}s`);
      context.onAttempt();
      await pause(waitMs, scheduler, signal);
    }
  }
}

/** One connection of an account: connect, recover, listen, close. */
async function serveConnection(account: EnabledAccount, context: AccountContext): Promise<void> {
  const { logger, signal } = context;
  const link = await connectAccount(account, context);
  const { connection, live } = link;
  const storesJobs = connection.transport !== undefined;
  const reception = new Reception(account, { ...context, live, storesJobs });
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
    await reception.recover();
    await new Promise<void>((resolve, reject) => {
      if (signal.aborted) return resolve();
      finish = () => resolve();
      signal.addEventListener("abort", finish);
      const intake: Intake = { receive: (inbound) => reception.receive(inbound), fail: reject };
      listener.listen(context.fence?.intake(intake) ?? intake).then(() => {
        if (!signal.aborted) reception.open();
        logger.info(
          { agent: account.agent, streamMode: account.settings.streamMode },
          `${account.id} is listening as ${connection.name}`,
        );
        for (const warning of connection.warnings ?? []) logger.warn({}, warning);
        context.onAttempt();
      }, reject);
    });
    const drained = reception.drain(context.graceMs);
    // Where a new message can be left for the next start, presses and answers are heard to the end.
    if (!storesJobs || context.records.volatile) await stopListening();
    await drained;
  } finally {
    signal.removeEventListener("abort", finish);
    await stopListening();
    await reception.close(() => link.close());
  }
}
