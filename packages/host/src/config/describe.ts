import { resolveSettings } from "@underway/core";
import { isSecretName, MASK, mask } from "./secrets.ts";
import { describeStore } from "./store.ts";
import type { AccountConfig, ChatSettings, Config } from "./types.ts";

/** An account's effective settings, under the names that the file gives them. */
export interface AccountDescription {
  readonly channel: string;
  readonly account: string;
  readonly enabled: boolean;
  readonly [key: string]: unknown;
}

/** Plain JSON, with every secret masked. */
export interface ConfigDescription {
  readonly file: string;
  readonly stateDir: string;
  readonly store?: Config["store"];
  readonly shutdownGraceMs?: number;
  readonly maxConcurrentRuns?: number;
  readonly http?: Config["http"];
  readonly metrics?: Config["metrics"];
  readonly accounts: readonly AccountDescription[];
  readonly agents: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

/** What `config check --json` prints. */
export function describeConfig(config: Config): ConfigDescription {
  const secrets = Object.values(config.secrets);
  const agents = [...config.agents].map(([name, { type, options, maxConcurrentRuns }]) => [
    name,
    masked({ type, ...options, maxConcurrentRuns }, secrets, isSecretName),
  ]);
  return {
    file: config.file,
    stateDir: config.stateDir,
    store: config.store && describeStore(config.store),
    shutdownGraceMs: config.shutdownGraceMs,
    maxConcurrentRuns: config.maxConcurrentRuns,
    http: config.http,
    metrics: config.metrics && masked(config.metrics, secrets, isSecretName),
    accounts: config.accounts.map((account) => describeAccount(account, secrets)),
    agents: Object.fromEntries(agents),
    notes: config.notes,
    warnings: config.warnings,
  };
}

function describeAccount(account: AccountConfig, secrets: readonly string[]): AccountDescription {
  const head = { channel: account.channelId, account: account.name, enabled: account.enabled };
  if (!account.enabled) return head;
  const { inGroups, chats } = account.overrides;
  const byChat = Object.entries(chats ?? {}).map(([id, chat]) => [id, describeSettings(chat)]);
  const body = {
    agent: account.agent,
    ...masked(account.options, secrets, isSecretName),
    ...describeSettings(account.settings),
    inGroups: inGroups && describeSettings(inGroups),
    chats: chats && Object.fromEntries(byChat),
  };
  // The head comes first, and a channel's own key of the same name must not replace it.
  return { ...head, ...masked(body, secrets), ...head };
}

/** Of the strings, only those that the file replaces. */
function describeSettings(settings: ChatSettings): object {
  const standard = new Map(Object.entries(resolveSettings({ locale: settings.locale }).strings));
  const replaced = Object.entries(settings.strings).filter(
    ([key, text]) => text !== standard.get(key),
  );
  return { ...settings, strings: Object.fromEntries(replaced) };
}

function masked(
  object: object,
  secrets: readonly string[],
  hides?: (key: string) => boolean,
): Record<string, unknown> {
  return JSON.parse(
    JSON.stringify(object, (key, value: unknown) => {
      if (typeof value === "bigint") return String(value);
      if (typeof value !== "string") return value;
      return hides?.(key) ? MASK : mask(value, secrets);
    }),
  );
}
