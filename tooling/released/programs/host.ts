// A host with no config file, as it could be set up at the release.
import { type Agent, type Logger, resolveSettings } from "@underway/core";
import type { Channel } from "@underway/delivery";
import type {
  AgentConfig,
  ChatSettings,
  Config,
  EnabledAccount,
  HostOptions,
  Store,
} from "@underway/host";

export function accountOn(channel: Channel): EnabledAccount {
  const settings: ChatSettings = {
    ...resolveSettings(),
    allowFrom: ["1"],
    allowChats: [],
    approvers: [],
    requireMention: true,
    whenBusy: "queue",
  };
  return {
    id: `${channel.id}/default`,
    channelId: channel.id,
    name: "default",
    enabled: true,
    channel,
    options: { key: "the-key-of-the-pager" },
    agent: "default",
    settings,
    settingsFor: () => settings,
    overrides: {},
  };
}

export function hostOptions(
  account: EnabledAccount,
  agent: Agent,
  store: Store,
  logger: Logger,
): HostOptions {
  const off = { id: "pager/off", channelId: "pager", name: "off", enabled: false } as const;
  const agentConfig: AgentConfig = { type: "module", options: {}, maxConcurrentRuns: undefined };
  return {
    config: { accounts: [account, off], agents: new Map([["default", agentConfig]]), secrets: {} },
    agents: new Map([["default", agent]]),
    store,
    logger,
  };
}

/** What `serve` takes. Its agent is the module at `path`. */
export function wholeConfig(account: EnabledAccount, dir: string, path: string): Config {
  return {
    file: `${dir}/config.json`,
    stateDir: `${dir}/state`,
    agents: new Map([["default", { type: "module", options: { path }, maxConcurrentRuns: 1 }]]),
    accounts: [account],
    secrets: {},
    notes: [],
    warnings: [],
  };
}
