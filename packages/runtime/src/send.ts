import type { Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { redactingLogger } from "@underway/delivery/internal";
import { type Config, sendRun } from "@underway/host";
import { closeAgents, createAgents } from "./agents.ts";
import { survivingSideFailures, UsageError } from "./program.ts";
import type { ServeOptions } from "./service.ts";

/** What `send` asks the agent, and where it shows the run. */
export interface SendOptions extends ServeOptions {
  /** The platform's id of the chat. */
  readonly chat: string;
  /** The id of a thread or topic in that chat. */
  readonly thread?: string;
  /** The address's `extra`, for a channel that needs more than ids in order to write there. */
  readonly extra?: Readonly<Record<string, string>>;
  /** The request to the agent that the config gives that chat. It is not posted in the chat. */
  readonly text: string;
}

/**
 * Shows one run in a chat where nobody asked, as a scheduled job needs. The config must have one
 * enabled account. It takes no messages, so it can run beside `serve`. Rejects unless the run
 * completed and its answer was delivered.
 */
export async function send(config: Config, options: SendOptions): Promise<void> {
  const log = redactingLogger(options.logger, config.secrets);
  await survivingSideFailures(log, () => showRun(config, options, log));
}

async function showRun(config: Config, options: SendOptions, log: Logger): Promise<void> {
  const enabled = config.accounts.filter((candidate) => candidate.enabled);
  if (enabled.length > 1) {
    const ids = enabled.map(({ id }) => id).join(", ");
    throw new UsageError(`Name one account to send from: ${ids}.`);
  }
  const [account] = enabled;
  if (!account) throw new UsageError(`That account is not enabled in ${config.file}.`);

  const { secrets } = config;
  const { chat, thread, extra } = options;
  // If the channel cannot tell, assume a group, whose limits are stricter.
  const address = { chat, thread, extra, isGroup: account.channel.isDirect?.(chat) !== true };
  const name = account.settingsFor({ ...address, id: chat }).agent ?? account.agent;
  const agents = await createAgents(config, options.logger);
  const agent = agents.get(name);
  if (!agent) throw new UsageError(`${config.file} has no agent called "${name}".`);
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
