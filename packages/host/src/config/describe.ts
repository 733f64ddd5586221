import { resolveSettings } from "@underway/core";
import { mayBeSecretName } from "@underway/core/internal";
import { createMask, MASK } from "./secrets.ts";
import { describeStore } from "./store.ts";
import type { AccountConfig, ChatSettings, Config } from "./types.ts";

/** An account's effective settings, under the names that the file gives them. */
export interface AccountDescription {
  /** The channel's key under `channels`. */
  readonly channel: string;
  /** The account's name. */
  readonly account: string;
  /** If false, the description has no settings. */
  readonly enabled: boolean;
  readonly [key: string]: unknown;
}

/** A `Config` as plain JSON that is safe to print: every secret is masked. */
export interface ConfigDescription extends Pick<
  Config,
  | "file"
  | "stateDir"
  | "store"
  | "shutdownGraceMs"
  | "maxConcurrentRuns"
  | "http"
  | "metrics"
  | "notes"
  | "warnings"
> {
  /** The transcription server, with its key masked. */
  readonly transcription?: Readonly<Record<string, unknown>>;
  /** Each account's effective settings. */
  readonly accounts: readonly AccountDescription[];
  /** Each agent's type and options, by name. */
  readonly agents: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

/** What `config check --json` prints. */
export function describeConfig(config: Config): ConfigDescription {
  const mask = createMask(Object.values(config.secrets));
  const agents = [...config.agents].map(([name, { type, options, maxConcurrentRuns }]) => [
    name,
    masked({ type, ...options, maxConcurrentRuns }, mask, mayBeSecretName),
  ]);
  return {
    file: config.file,
    stateDir: config.stateDir,
    store: config.store && describeStore(config.store),
    shutdownGraceMs: config.shutdownGraceMs,
    maxConcurrentRuns: config.maxConcurrentRuns,
    http: config.http,
    metrics: config.metrics && masked(config.metrics, mask, mayBeSecretName),
    transcription: config.transcription && masked(config.transcription, mask, mayBeSecretName),
    accounts: config.accounts.map((account) => describeAccount(account, mask)),
    agents: Object.fromEntries(agents),
    notes: config.notes,
    warnings: config.warnings,
  };
}

function describeAccount(
  account: AccountConfig,
  mask: (text: string) => string,
): AccountDescription {
  const head = { channel: account.channelId, account: account.name, enabled: account.enabled };
  if (!account.enabled) return head;
  const { inGroups, chats } = account.overrides;
  const byChat = Object.entries(chats ?? {}).map(([id, chat]) => [id, describeSettings(chat)]);
  const body = {
    agent: account.agent,
    ...masked(account.options, mask, mayBeSecretName),
    ...describeSettings(account.settings),
    inGroups: inGroups && describeSettings(inGroups),
    chats: chats && Object.fromEntries(byChat),
  };
  // The head comes first, and a channel's own key of the same name must not replace it.
  return { ...head, ...masked(body, mask), ...head };
}

/** The settings, with only those `strings` that the file replaces. */
function describeSettings(settings: ChatSettings): object {
  const standard = new Map(Object.entries(resolveSettings({ locale: settings.locale }).strings));
  const replaced = Object.entries(settings.strings).filter(
    ([key, text]) => text !== standard.get(key),
  );
  return { ...settings, strings: Object.fromEntries(replaced) };
}

function masked(
  object: object,
  mask: (text: string) => string,
  hides?: (key: string) => boolean,
): Record<string, unknown> {
  return JSON.parse(
    JSON.stringify(object, (key, value: unknown) => {
      if (typeof value === "bigint") return String(value);
      if (typeof value !== "string") return value;
      return hides?.(key) ? MASK : mask(value);
    }),
  );
}
