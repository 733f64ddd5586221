import type { Agent, Logger } from "@underway/core";
import { type Address, conversationKey, type RunResult, type Secrets } from "@underway/delivery";
import { redactingLogger } from "@underway/delivery/internal";
import { connectAccount } from "./account/connect.ts";
import type { EnabledAccount } from "./config/types.ts";
import { withFields } from "./telemetry/log-fields.ts";
import { untilAborted } from "./timing/wait.ts";

/** What `sendRun` asks, of which agent, and where it shows the run. */
export interface SendOptions {
  readonly account: EnabledAccount;
  readonly agent: Agent;
  readonly address: Address;
  /** The agent's request. */
  readonly text: string;
  readonly secrets: Secrets;
  readonly logger: Logger;
  /** Interrupts the run. */
  readonly signal: AbortSignal;
}

/**
 * Shows one run in a chat where nobody asked. It opens no intake, so it works beside a running
 * host; for the same reason it hears no press, and denies every confirmation. Rejects only if the
 * account cannot connect.
 */
export async function sendRun(options: SendOptions): Promise<RunResult> {
  const { account, agent, address, text, secrets, signal } = options;
  const logger = withFields(redactingLogger(options.logger, secrets), { account: account.id });
  const link = await connectAccount(account, { secrets, logger, signal });
  const run = link.live.start(address, agent, {
    request: { text, conversationId: `${account.id}/${conversationKey(address)}` },
    settings: account.settingsFor({
      id: address.chat,
      thread: address.thread,
      isGroup: address.isGroup,
    }),
    approvers: [],
    buttons: false,
  });
  await untilAborted(run.result, signal);
  await link.close();
  return run.result;
}
