import type { Finding, Logger } from "@underway/core";
import { redactingLogger } from "@underway/delivery/internal";
import { agentsOfAccount, type Config } from "@underway/host";
import { diagnoseAgent, UsageError } from "@underway/runtime";
import { diagnoseAccount } from "./account.ts";
import { accountForChat, diagnoseChat } from "./chat.ts";
import { examine, type Subject } from "./examine.ts";
import { formatFindings, summarise } from "./report.ts";
import { diagnoseState } from "./state.ts";
import { diagnoseTranscription } from "./transcription.ts";

const MAX_TIMEOUT_SECONDS = 3600;

interface DoctorOptions {
  /** Seconds for each account and each agent, as typed. */
  readonly timeout: string;
  /** The channels and accounts that `config` was read for. By default, all. */
  readonly select?: readonly string[];
  /** The id of a chat in which to try each kind of write. Without it nothing is posted. */
  readonly chat?: string;
  /** Whether ACP agents are started. Without it their programs are only looked for. */
  readonly startAgents?: boolean;
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

/** Checks everything at once and prints the findings in order. Rejects if any is a failure. */
export async function doctor(config: Config, options: DoctorOptions): Promise<void> {
  const { signal } = options;
  const logger = redactingLogger(options.logger, config.secrets);
  const seconds = Number(options.timeout);
  if (!(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)) {
    throw new UsageError(`--timeout takes a number of seconds, up to ${MAX_TIMEOUT_SECONDS}.`);
  }
  const chat = options.chat?.trim();
  const poster = chat === undefined ? undefined : accountForChat(config, chat);
  const examinations = subjectsOf(config, { ...options, logger }).map((subject) => ({
    title: subject.title,
    result: examine(subject, seconds, signal),
  }));
  const all: Finding[] = [];
  for (const { title, result } of examinations) {
    const findings = await result;
    if (signal.aborted) throw new Error("Stopped before everything was checked.");
    process.stdout.write(formatFindings(title, findings, config.secrets));
    all.push(...findings);
  }
  if (poster && chat) {
    // Not through `examine`, which would not wait for the deleting once time is up.
    const until = AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(seconds * 1000))]);
    const findings = await diagnoseChat(poster, chat, { logger, signal: until });
    process.stdout.write(formatFindings(`chat ${chat}`, findings, config.secrets));
    all.push(...findings);
  }
  if (all.some(({ level }) => level === "failure")) throw new Error(summarise(all));
  process.stdout.write(`${summarise(all)}\n`);
}

function subjectsOf(config: Config, options: DoctorOptions): Subject[] {
  const { select = [], startAgents: mayStart = false, logger } = options;
  const accounts = config.accounts.filter((account) => account.enabled);
  // Iterating a set reaches what is added on the way, and so the sub-agents' own.
  const agents = new Set(accounts.flatMap(agentsOfAccount));
  for (const name of agents) config.agents.get(name)?.subAgents?.forEach((it) => agents.add(it));
  const { transcription } = config;

  return [
    { title: "config", check: () => diagnoseConfig(config) },
    { title: "state", check: () => diagnoseState(config, select) },
    ...accounts.map((account): Subject => ({
      title: account.id,
      fix: 'Check the network, any proxy, and "apiRoot" if it is set',
      check: (signal) => diagnoseAccount(account, { logger, signal }),
    })),
    ...[...agents].map((name): Subject => ({
      title: `agent ${name}`,
      fix: `Check "agents.${name}", and that what it names is in place and running`,
      explainsTimeout: mayStart && config.agents.get(name)?.type === "acp",
      check: (signal) => diagnoseAgent(config, name, { logger, signal, mayStart }),
    })),
    ...(transcription ? [transcription] : []).map((server): Subject => ({
      title: "transcription",
      fix: 'Check "baseUrl", "model" and "apiKey" in "transcription", and that the server is running',
      check: (signal) => diagnoseTranscription(server, signal),
    })),
  ];
}

function* diagnoseConfig({ file, accounts, warnings }: Config): Generator<Finding> {
  yield { level: "ok", message: `${file} is valid` };
  const level = accounts.some(({ enabled }) => enabled) ? "warning" : "failure";
  for (const message of warnings) yield { level, message };
}
