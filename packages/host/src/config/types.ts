import type { Settings } from "@underway/core";
import type { Channel, Webhook } from "@underway/delivery";
import type { z } from "zod";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Finds channels on demand, so that an SDK is loaded only when its channel is used. */
export interface ChannelSource {
  /** The ids that need no `package` key. */
  readonly ids: readonly string[];
  /**
   * Called at most once per channel, for an id in `ids` or one with a `package` key, which is
   * passed as written. The message of a rejection is shown as a fault of that channel.
   */
  load(id: string, from: { readonly package?: string; readonly dir: string }): Promise<Channel>;
}

/** What the config needs to know of a type of agent. */
export interface AgentOptionsSpec {
  /** A strict schema of the agent's keys, without `type` and `maxConcurrentRuns`. */
  readonly schema: z.ZodType;
  /** Keys made absolute from the config's folder. `*` is any key, as in `mcpServers.*.cwd`. */
  readonly paths?: readonly string[];
  /** Keys that hold secrets. Secret-looking entries of `headers` and `env` are found unasked. */
  readonly secrets?: readonly string[];
  /** The default of `maxConcurrentRuns` for this type. */
  readonly maxConcurrentRuns?: number;
}

/** Finds types of agent on demand. It must know `demo`. */
export interface AgentSource {
  readonly types: readonly string[];
  /** Called only for a type in `types`. The message of a rejection is shown as a fault. */
  load(type: string): Promise<AgentOptionsSpec>;
}

export interface LoadOptions {
  /** The real environment, which wins over a `.env` beside the file. */
  readonly env: Environment;
  readonly channels: ChannelSource;
  readonly agents: AgentSource;
  /**
   * Each entry is `channel` or `channel/account`; none means everything. Other accounts, and the
   * agents that only they use, are neither loaded nor checked, and are left out of the result.
   */
  readonly select?: readonly string[];
  /** Stands in for the file's accounts. No channel is loaded, and no agent that it does not use. */
  readonly implicit?: ImplicitAccount;
}

/** An account that is not written in the file. It takes `defaults`, and is always enabled. */
export interface ImplicitAccount {
  /** Makes its channel, which must need no keys of its own. */
  channel(settings: ChatSettings): Channel;
  /** By default `defaults.agent`, or else `default`. */
  readonly agent?: string;
  /** Whether a missing file counts as an empty one. */
  readonly fileIsOptional?: boolean;
}

export interface AgentConfig {
  readonly type: string;
  /** The output of the type's schema, with its paths made absolute. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The agents that it calls. All are in the config, and none leads back to it. */
  readonly subAgents?: readonly string[];
  /** Undefined when neither the file nor the type sets it. */
  readonly maxConcurrentRuns: number | undefined;
}

/** The settings that all channels share, as they apply in one chat. Ids are strings. */
export interface ChatSettings extends Settings {
  /** User ids, or `"*"` for anyone. */
  readonly allowFrom: readonly string[];
  /** Chats whose members are admitted there only. */
  readonly allowChats: readonly string[];
  /** Empty when the file names none. */
  readonly approvers: readonly string[];
  readonly requireMention: boolean;
  readonly whenBusy: "queue" | "interrupt" | "steer";
  /** How many requests one person may make. Without it there is no limit. */
  readonly maxMessagesPerMinute?: number;
}

interface AccountBase {
  /** `channel/account`. */
  readonly id: string;
  readonly channelId: string;
  readonly name: string;
}

export interface EnabledAccount extends AccountBase {
  readonly enabled: true;
  readonly channel: Channel;
  /** The output of the channel's `accountSchema`, ready for `connect`. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Present if it hears by HTTP. No other account's has the same path. */
  readonly webhook?: Webhook;
  /** A key of `Config.agents`. */
  readonly agent: string;
  /** What applies in a direct chat that `chats` does not name. */
  readonly settings: ChatSettings;
  /** `defaults`, the channel, the account, `inGroups` and `chats.<id>`, the last winning. */
  settingsFor(chat: { readonly id: string; readonly isGroup: boolean }): ChatSettings;
  /** Whether `inGroups` or `chats.<id>` replaces the account's `allowFrom` there. */
  hasOwnAllowFrom?(chat: { readonly id: string; readonly isGroup: boolean }): boolean;
  /** The effective settings in groups and in each chat that `chats` names, if the file sets any. */
  readonly overrides: {
    readonly inGroups?: ChatSettings;
    readonly chats?: Readonly<Record<string, ChatSettings>>;
  };
}

/** An account that is switched off needs no token and no variables. */
export interface DisabledAccount extends AccountBase {
  readonly enabled: false;
}

export type AccountConfig = EnabledAccount | DisabledAccount;

export interface HttpAddress {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
}

/** It has at least one of the two. */
export interface MetricsConfig {
  readonly token?: string;
  /** On 127.0.0.1. Without it, metrics are on the HTTP server. */
  readonly port?: number;
}

/** A server that several nodes share. */
export interface StoreConfig {
  readonly type: "redis";
  /** It may hold a password. */
  readonly url: string;
  readonly prefix?: string;
}

export interface Config {
  /** Absolute. */
  readonly file: string;
  /** Absolute. */
  readonly stateDir: string;
  /** Without it, the state is in SQLite in `stateDir`. */
  readonly store?: StoreConfig;
  /** How long runs may go on at shutdown. Left out, they are interrupted at once. */
  readonly shutdownGraceMs?: number;
  /** Across all agents. Without it there is no limit. */
  readonly maxConcurrentRuns?: number;
  /** Present if the file sets it, or an account has a webhook. */
  readonly http?: HttpAddress;
  readonly metrics?: MetricsConfig;
  /** Holds every agent that an enabled account names. `default` is the demo unless it is set. */
  readonly agents: ReadonlyMap<string, AgentConfig>;
  readonly accounts: readonly AccountConfig[];
  /** Every secret value, by its path in the file, for the exit gate and the log. */
  readonly secrets: Readonly<Record<string, string>>;
  /** Defaults that start-up should mention. */
  readonly notes: readonly string[];
  /** What is valid but probably not meant. */
  readonly warnings: readonly string[];
}

/** One problem with the file. It never holds a secret. */
export interface ConfigFault {
  readonly file: string;
  /** Absent for a fault of the whole file or of the selection. */
  readonly line?: number;
  /** Such as `channels.telegram.accounts.default.streamMode`; empty for the whole file. */
  readonly path: string;
  readonly message: string;
}
