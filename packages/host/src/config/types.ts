import type { Settings } from "@underway/core";
import type { Channel, TranscriptionOptions, Webhook } from "@underway/delivery";
import type { z } from "zod";

/** Environment variables by name, such as `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** Finds channels on demand, so that an SDK is loaded only when its channel is used. */
export interface ChannelSource {
  /** The ids that need no `package` key. */
  readonly ids: readonly string[];
  /**
   * Called at most once per channel, for an id in `ids` or one with a `package` key, which is
   * passed as written. `dir` is the config's folder. The message of a rejection is shown as a fault
   * of that channel. If the file has an unknown key, the channels that it does not name are loaded
   * too, so that the fault can say which of them has that key.
   */
  load(id: string, from: { readonly package?: string; readonly dir: string }): Promise<Channel>;
}

/** What the config needs to know of a type of agent. */
export interface AgentOptionsSpec {
  /** A strict schema of the agent's keys, without `type` and `maxConcurrentRuns`. */
  readonly schema: z.ZodType;
  /** Keys made absolute from the config's folder. `*` is any key, as in `mcpServers.*.cwd`. */
  readonly paths?: readonly string[];
  /** Keys that hold secrets, besides `apiKey`. Those in `headers` and `env` are found by name. */
  readonly secrets?: readonly string[];
  /** The default of `maxConcurrentRuns` for this type. */
  readonly maxConcurrentRuns?: number;
  /** Whether these options keep conversations apart, so that the type's default limit is not needed. */
  isIsolated?(options: unknown): boolean;
  /** Whether its runs work in one folder. By default they do if the type's default limit applies. */
  sharesFolder?(options: unknown): boolean;
}

/** Finds types of agent on demand. It must know `demo`. */
export interface AgentSource {
  /** The values that an agent's `type` may have. */
  readonly types: readonly string[];
  /**
   * Called for each type that is used, and for all `types` if the file has an unknown key. The
   * message of a rejection is shown as a fault of the agent that uses it.
   */
  load(type: string): Promise<AgentOptionsSpec>;
}

/** What `loadConfig` needs besides the file. */
export interface LoadOptions {
  /** The real environment, which wins over a `.env` beside the file. */
  readonly env: Environment;
  /** The channels that the file may use. Each declares its own keys in its `accountSchema`. */
  readonly channels: ChannelSource;
  /** The types of agent that the file may use. */
  readonly agents: AgentSource;
  /**
   * Each entry is `channel` or `channel/account`; none means everything. Other accounts, and the
   * agents that only they use, are neither loaded nor checked, and are left out of the result.
   */
  readonly select?: readonly string[];
  /** Replaces the file's accounts, as for a chat in the terminal. Only its agent is read. */
  readonly implicit?: ImplicitAccount;
}

/** An account that is not written in the file. It takes `defaults`, and is always enabled. */
export interface ImplicitAccount {
  /** Makes its channel, which must need no keys of its own. */
  channel(settings: ChatSettings): Channel;
  /** The name of the agent that answers. By default `defaults.agent`, or else `default`. */
  readonly agent?: string;
  /** Whether a missing file counts as an empty one. */
  readonly fileIsOptional?: boolean;
}

/** One entry of `agents`, checked. */
export interface AgentConfig {
  /** The type of agent, such as `llm` or `demo`. */
  readonly type: string;
  /** The output of the type's schema, with its paths made absolute. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The names of the agents that it calls. All are in the config, and none leads back to it. */
  readonly subAgents?: readonly string[];
  /** How many runs it may have at once. Undefined if neither the file nor the type sets a limit. */
  readonly maxConcurrentRuns: number | undefined;
  /** Its runs work in one folder, so one that waits for a person keeps its place under the limits. */
  readonly sharesFolder?: boolean;
}

/** The settings that all channels share, as they apply in one chat. Ids are strings. */
export interface ChatSettings extends Settings {
  /** The ids of the users who may use the bot, or `"*"` for anyone. */
  readonly allowFrom: readonly string[];
  /** The ids of chats whose members may use the bot, in that chat only. */
  readonly allowChats: readonly string[];
  /** The ids of the users who may approve a tool call. Empty if the file names none. */
  readonly approvers: readonly string[];
  /** Whether, in a group, the bot answers only what is addressed to it. */
  readonly requireMention: boolean;
  /** What a new message does during a run: waits for it, stops it, or is passed to its agent. */
  readonly whenBusy: "queue" | "interrupt" | "steer";
  /** Whether a run that has made a checkpoint goes on after a restart. By default it does. */
  readonly onRestart?: "continue" | "mark";
  /** How many requests one person may make in a minute. Without it there is no limit. */
  readonly maxMessagesPerMinute?: number;
  /** The agent that answers, where `inGroups` or `chats.<id>` replaces the account's. */
  readonly agent?: string;
  /** The other agents that `/agent` may choose. */
  readonly agents?: readonly string[];
}

/** A chat, or one topic or thread of it. */
interface ChatRef {
  readonly id: string;
  readonly thread?: string;
  readonly isGroup: boolean;
}

interface AccountBase {
  /** `channel/account`, such as `telegram/default`. */
  readonly id: string;
  /** The channel's key under `channels`. */
  readonly channelId: string;
  /** The account's key under `accounts`, or `default` if the channel lists none. */
  readonly name: string;
}

/** An account that is to run: one bot on one channel, with its inherited settings merged in. */
export interface EnabledAccount extends AccountBase {
  /** Tells it from an account that is switched off. */
  readonly enabled: true;
  /** The adapter that connects it. */
  readonly channel: Channel;
  /** The output of the channel's `accountSchema`, ready for `connect`. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Present if it receives messages by HTTP. No other account's webhook has the same path. */
  readonly webhook?: Webhook;
  /** The name of the agent that answers: a key of `Config.agents`. */
  readonly agent: string;
  /** Whether a chat command is an ordinary request to it. */
  readonly ignoresCommands?: boolean;
  /** What applies in a direct chat that `chats` does not name. */
  readonly settings: ChatSettings;
  /** Merges `defaults`, the channel, the account, `inGroups`, the chat and its thread. The last wins. */
  settingsFor(chat: ChatRef): ChatSettings;
  /** Whether `inGroups` or `chats.<id>` replaces the account's `allowFrom` there. */
  hasOwnAllowFrom?(chat: ChatRef): boolean;
  /** The effective settings in groups and in each chat that `chats` names, if the file sets any. */
  readonly overrides: {
    readonly inGroups?: ChatSettings;
    readonly chats?: Readonly<Record<string, ChatSettings>>;
  };
}

/** An account that is switched off needs no token and no variables. */
export interface DisabledAccount extends AccountBase {
  /** Tells it from an account that is to run. */
  readonly enabled: false;
}

/** An account in the file. Check `enabled` before reading its settings. */
export type AccountConfig = EnabledAccount | DisabledAccount;

/** Where the HTTP server for webhooks, health and metrics listens. */
export interface HttpAddress {
  /** The address to listen on, such as `127.0.0.1`. */
  readonly host: string;
  /** The port to listen on. 0 takes any free one. */
  readonly port: number;
}

/** How Prometheus metrics are protected. At least one of the two keys is set. */
export interface MetricsConfig {
  /** The bearer token that a scraper must present. */
  readonly token?: string;
  /** A port of their own, on 127.0.0.1. Without it, metrics are on the HTTP server. */
  readonly port?: number;
}

/** The server on which several nodes share their state. */
export interface StoreConfig {
  /** The kind of server. Valkey counts as `redis`. */
  readonly type: "redis";
  /** A `redis://` or `rediss://` URL. It may hold a password. */
  readonly url: string;
  /** The URLs of the Sentinels to ask for the primary. The host of `url` is then its name. */
  readonly sentinels?: readonly string[];
  /** How many replicas must have a write before it counts: 1 with `sentinels`, and otherwise 0. */
  readonly waitForReplicas?: number;
  /** Starts every key, so that deployments can share a server. */
  readonly prefix?: string;
}

/** A config file, checked and with its defaults filled in. `loadConfig` gives it. */
export interface Config {
  /** The absolute path of the file. */
  readonly file: string;
  /** The absolute path of the folder for the state. */
  readonly stateDir: string;
  /** The shared store. Without it, the state is in SQLite in `stateDir`. */
  readonly store?: StoreConfig;
  /** How long runs may go on at shutdown. Left out, they are interrupted at once. */
  readonly shutdownGraceMs?: number;
  /** How many runs all agents together may have at once. Without it there is no limit. */
  readonly maxConcurrentRuns?: number;
  /** Where the HTTP server listens. Present if the file sets it, or an account has a webhook. */
  readonly http?: HttpAddress;
  /** Present if Prometheus metrics are to be served. */
  readonly metrics?: MetricsConfig;
  /** The server that turns voice notes into text, for agents that do not take audio. */
  readonly transcription?: TranscriptionOptions;
  /** By name, every agent that an enabled account uses. `default` is the demo unless it is set. */
  readonly agents: ReadonlyMap<string, AgentConfig>;
  /** The selected accounts, enabled or not, in the order of the file. */
  readonly accounts: readonly AccountConfig[];
  /** Every secret value, by its path in the file. They are masked in chats and logs. */
  readonly secrets: Readonly<Record<string, string>>;
  /** Sentences for the log at start-up, about defaults that were applied. */
  readonly notes: readonly string[];
  /** Sentences about what is valid but probably not meant. */
  readonly warnings: readonly string[];
}

/** One problem with the file. It never holds a secret. */
export interface ConfigFault {
  /** The file with the fault: the config, or the `.env` beside it. */
  readonly file: string;
  /** Counted from 1. Absent for a fault of the whole file or of `select`. */
  readonly line?: number;
  /** Such as `channels.telegram.accounts.default.streamMode`; empty for the whole file. */
  readonly path: string;
  /** What is wrong, and how to put it right. */
  readonly message: string;
}
