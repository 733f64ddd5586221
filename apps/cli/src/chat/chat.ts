import { createTerminal, type Terminal } from "@underway/channel-terminal";
import { type Logger, resolveSettings, type Settings } from "@underway/core";
import { printable } from "@underway/core/internal";
import { type ChatSettings, createMemoryStore, type EnabledAccount } from "@underway/host";
import { serve, UsageError } from "@underway/runtime";
import { ownAccount } from "../own-account.ts";
import { demoConfig, readWithoutTokens } from "./config.ts";
import { lineLogger } from "./logger.ts";

/** Nobody can answer a question through a pipe, so it expires at once. */
const PIPED_PROMPT_TIMEOUT_MS = 1;

export interface ChatOptions {
  readonly file: string;
  /** Whether `file` is to be read. Without it the demo agent answers. */
  readonly configured: boolean;
  /** By default the agent of the first enabled account, or else `default`. */
  readonly agent?: string;
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

/** Serves this terminal through the host, until the person leaves or the input ends. */
export async function chat(options: ChatOptions): Promise<void> {
  const { file, configured, signal } = options;
  const config = configured ? await readWithoutTokens(file) : demoConfig(file);
  const firstAccount = config.accounts.find((account) => account.enabled);
  const agent = options.agent ?? firstAccount?.agent ?? "default";
  const type = config.agents.get(agent)?.type;
  if (type === undefined) {
    const known = [...config.agents.keys()].join(", ");
    throw new UsageError(printable(`There is no agent called "${agent}". Use one of ${known}.`));
  }

  const look = firstAccount?.settings ?? resolveSettings();
  const leaving = new AbortController();
  // Here stdout is the chat, so there is no point in going on once its reader has gone.
  process.stdout.on("error", () => leaving.abort());
  let failedRuns = 0;
  const terminal = createTerminal({
    strings: look.strings,
    onEnd(summary) {
      failedRuns = summary.failedRuns;
      leaving.abort();
    },
  });
  if (terminal.interactive) {
    const which = type === "demo" ? "the demo agent, whose answers are scripted" : `"${agent}"`;
    process.stdout.write(printable(`Talking to ${which}. /help lists the commands.\n`));
  }

  const accounts = [terminalAccount(terminal, agent, look)];
  const logger = process.stderr.isTTY
    ? lineLogger(options.logger, (line) => terminal.log(line))
    : options.logger;
  // The notes, warnings and ports belong to the config's accounts, which a host may be serving.
  await serve(
    {
      ...config,
      accounts,
      notes: [],
      warnings: [],
      http: undefined,
      metrics: undefined,
      shutdownGraceMs: 0,
    },
    // A terminal's chat ends with it, and may run beside the host that has the state.
    { logger, store: createMemoryStore(), signal: AbortSignal.any([signal, leaving.signal]) },
  );
  if (terminal.interactive) return;
  if (failedRuns > 0) throw new Error(`Runs that failed: ${failedRuns}. The log says why.`);
}

function terminalAccount(
  { channel, interactive }: Terminal,
  agent: string,
  look: Settings,
): EnabledAccount {
  const settings: ChatSettings = {
    whenBusy: "queue",
    ...look,
    streamMode: "partial",
    approvalTimeoutMs: interactive ? look.approvalTimeoutMs : PIPED_PROMPT_TIMEOUT_MS,
    allowFrom: [],
    allowChats: [],
    approvers: [],
    requireMention: false,
  };
  return ownAccount({ channel, name: "default", options: {}, agent, settings });
}
