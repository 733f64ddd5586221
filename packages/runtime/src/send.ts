import { toFailure } from "@underway/core";
import { redactingLogger } from "@underway/delivery";
import { type Config, sendRun } from "@underway/host";
import { closeAgents, createAgents } from "./agents.ts";
import { UsageError } from "./program.ts";
import type { ServeOptions } from "./serve.ts";

export interface SendOptions extends ServeOptions {
  readonly chat: string;
  readonly thread?: string;
  readonly text: string;
}

/** Shows one run from the config's one enabled account. Rejects unless it completed and arrived. */
export async function send(config: Config, options: SendOptions): Promise<void> {
  const enabled = config.accounts.filter((candidate) => candidate.enabled);
  if (enabled.length > 1) {
    const ids = enabled.map(({ id }) => id).join(", ");
    throw new UsageError(`Name one account to send from: ${ids}.`);
  }
  const [account] = enabled;
  const agents = await createAgents(config, options.logger);
  const agent = account && agents.get(account.agent);
  if (!account || !agent) throw new UsageError(`That account is not enabled in ${config.file}.`);

  const { secrets } = config;
  const log = redactingLogger(options.logger, secrets);
  const { chat, thread } = options;
  // Where there is no telling, a group's stricter limits are the safe guess.
  const address = { chat, thread, isGroup: account.channel.isDirect?.(chat) !== true };
  const { outcome, delivered } = await sendRun({
    ...options,
    address,
    account,
    agent,
    secrets,
  })
    .catch((error: unknown) => {
      log.error({ error }, toFailure(error).message);
      throw new Error(`${account.id} could not connect. The log says why.`);
    })
    .finally(() => closeAgents(agents, log));
  if (outcome !== "completed") throw new Error(`The run ended as "${outcome}".`);
  if (!delivered) throw new Error("The answer was not delivered. The log says why.");
}
