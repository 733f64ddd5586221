// A host inside a bot that somebody else runs: one account, which hears what the bot's handlers pass on.
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { type Agent, consoleLogger, type Logger } from "@underway/core";
import { memoize } from "@underway/core/internal";
import type { Channel, Inbound, Intake, OwnBotOptions, Secrets } from "@underway/delivery";
import {
  type EmbeddedHost,
  type EmbeddingBot,
  liveOptionsOf,
  redactingLogger,
  type ServedBot,
} from "@underway/delivery/internal";
import { z } from "zod";
import { chatSchema } from "./config/chat-settings.ts";
import type { EnabledAccount } from "./config/types.ts";
import { handOver } from "./hand-over.ts";
import { startHostWith } from "./host.ts";
import type { ResultListener } from "./job/deliveries.ts";
import { createMemoryStore } from "./store/memory-store.ts";
import type { Store } from "./store/store.ts";
import { inboxOf } from "./webhooks/table-inbox.ts";

const AGENT = "default";
/** No two posts to the inbox have the same id: a message's claim is what finds a repeat. */
const REMEMBER_POST_MS = 1000;

/** What `embeddedHost` runs, and where it keeps its records. */
export interface EmbeddedHostOptions {
  /** Answers every request. It is given here since a restart needs it before any message comes. */
  readonly agent: Agent;
  /** From `openSqliteStore` or `openRedisStore`. Without it, nothing outlives the process. */
  readonly store?: Store;
  /** Tells the bot from others of its platform in the same store. By default, `default`. */
  readonly name?: string;
  /** The ids of those who decide approvals and may stop any run. By default, each run's asker. */
  readonly approvers?: readonly (string | number)[];
  /** Whether `/stop`, `/new` and the other chat commands are obeyed. By default they are. */
  readonly commands?: boolean;
  /** What a new message does during a run: waits for it (the default), stops it, or steers it. */
  readonly whenBusy?: "queue" | "interrupt" | "steer";
  /** Whether a run that has made a checkpoint goes on after a restart. By default it does. */
  readonly onRestart?: "continue" | "mark";
  /** How many runs there may be at once, in all chats. Without it there is no limit. */
  readonly maxConcurrentRuns?: number;
  /** How long runs may go on after `close`. Without it they are interrupted at once. */
  readonly shutdownGraceMs?: number;
  /** Called for each run when its chat is final, be it a Retry or one that a restart took up. */
  readonly onResult?: ResultListener;
}

const isFunction = (value: unknown): boolean => typeof value === "function";

const optionsSchema = z.strictObject({
  agent: z.custom<Agent>(isFunction, "Give the agent, which is a function"),
  store: z
    .custom<Store>(
      (value) => isFunction((value as Partial<Store> | null)?.write),
      "Give an open store. openRedisStore must be awaited",
    )
    .optional(),
  name: z
    .string()
    .regex(/^[\p{L}\p{N}_.@-]+$/u, 'Use letters, digits, "-", "_", "." or "@"')
    .default("default"),
  approvers: z
    .array(z.union([z.string(), z.int().transform(String)]))
    .pipe(chatSchema.shape.approvers.unwrap())
    .default([]),
  commands: z.boolean().default(true),
  whenBusy: chatSchema.shape.whenBusy,
  onRestart: chatSchema.shape.onRestart,
  maxConcurrentRuns: z.int().positive().optional(),
  shutdownGraceMs: z.int32().nonnegative().optional(),
  onResult: z.custom<ResultListener>(isFunction, "Give a function").optional(),
});

/** The accounts that this process serves from a store. */
const accountsIn = memoize<Store, Set<string>>(() => new Set());

/**
 * Gives a bot of your own what the `underway` command has: one run at a time in each conversation,
 * history, the chat commands and, with a `store`, recovery. Pass it as the `host` option of
 * `telegramLive`, `discordLive` or `slackLive`. Throws a `TypeError` for a wrong option.
 */
export function embeddedHost(options: EmbeddedHostOptions): EmbeddedHost {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success)
    throw new TypeError(`Invalid options of embeddedHost:\n${z.prettifyError(parsed.error)}`);
  return { serve: (bot, botOptions) => serve(bot, botOptions, parsed.data) };
}

function serve(
  bot: EmbeddingBot,
  botOptions: OwnBotOptions,
  options: z.output<typeof optionsSchema>,
): ServedBot {
  const { settings, scheduler, transcription, ...given } = liveOptionsOf(botOptions, {});
  const { name, store = createMemoryStore(scheduler), approvers, whenBusy, onRestart } = options;
  const id = `${bot.channel.id}/${name}`;
  if (accountsIn(store).has(id))
    throw new TypeError(`This store has a bot named ${id} already. Give each bot its own "name".`);
  accountsIn(store).add(id);

  const readSecrets = (): Secrets => ({ ...given.secrets, ...bot.secrets() });
  let secrets = readSecrets();
  const logger = redactingLogger(given.logger ?? consoleLogger, () => secrets);
  let intake: Intake | undefined;
  const channel: Channel = {
    ...bot.channel,
    accountSchema: z.object({}),
    guardsItself: true,
    async connect(_, context) {
      const connection = await bot.connect(context);
      secrets = readSecrets();
      return {
        ...connection,
        decode: (payload) => payload as Inbound,
        listen: async (opened) => void (intake = opened),
        stopListening: async () => (intake = undefined),
      };
    },
  };
  const access = { allowFrom: [], allowChats: [], approvers, requireMention: false };
  const chatSettings = { ...settings, ...access, whenBusy, onRestart };
  const account: EnabledAccount = {
    id,
    channelId: channel.id,
    name,
    enabled: true,
    channel,
    options: {},
    agent: AGENT,
    ignoresCommands: !options.commands,
    settings: chatSettings,
    settingsFor: () => chatSettings,
    overrides: {},
  };
  const host = startHostWith(
    {
      config: {
        accounts: [account],
        agents: new Map(),
        get secrets() {
          return secrets;
        },
        transcription,
        maxConcurrentRuns: options.maxConcurrentRuns,
        shutdownGraceMs: options.shutdownGraceMs,
      },
      agents: new Map([[AGENT, options.agent]]),
      store,
      logger,
      scheduler,
      takesSentJobs: true,
    },
    options.onResult,
  );
  let isClosing = false;
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const starts = new Set<Promise<unknown>>();
  const closed = host.ended.then(async () => {
    ended.abort();
    await Promise.all(starts);
    accountsIn(store).delete(id);
  });

  /** Through the inbox, since recovery may not be over, and another process may hold the lease. */
  async function take(payload: Inbound): Promise<boolean> {
    // A store that lasts keeps what comes during a shutdown for the next start.
    if (ended.signal.aborted || (isClosing && store.volatile))
      return refuse(logger, "the host has ended");
    try {
      return await inboxOf(store).post(id, { id: randomUUID(), payload }, REMEMBER_POST_MS);
    } catch (error) {
      // Intake tells the sender of a store that fails, and obeys a Stop all the same.
      if (!intake) return refuse(logger, "it could not be stored", error);
      return intake.receive(payload).then(
        () => true,
        (cause: unknown) => refuse(logger, "it could not be stored", cause),
      );
    }
  }

  return {
    handle: take,
    async reply(message, replyOptions = {}) {
      const { data } = z.strictObject({ text: z.string().optional() }).safeParse(replyOptions);
      if (!data) return refuse(logger, "with a host, reply takes no agent and no option but text");
      if (!message) return refuse(logger, "it is no message from a person");
      return take({ ...message, text: data.text ?? message.text, addressed: true });
    },
    async start({ chat, thread }, request) {
      const refused = { outcome: "refused", text: "", delivered: false } as const;
      const text: unknown = request?.text;
      const { signal } = ended;
      if (typeof text !== "string" || signal.aborted) {
        refuse(logger, signal.aborted ? "the host has ended" : "with a host, start takes { text }");
        return refused;
      }
      const job = { account: id, chat, thread, text, store, logger, signal, scheduler };
      const handed = handOver(job).catch(
        (error: unknown) => void refuse(logger, "it could not be stored", error),
      );
      starts.add(handed);
      const result = await handed;
      starts.delete(handed);
      if (result && "text" in result) return result;
      return result?.outcome === "unknown" ? { ...refused, outcome: "unknown" } : refused;
    },
    close() {
      isClosing = true;
      return host.close().then(() => closed);
    },
  };
}

function refuse(logger: Logger, reason: string, error?: unknown): false {
  logger.error({ error }, `A request was not taken: ${reason}`);
  return false;
}
