import {
  type Agent,
  type AgentRequest,
  type Logger,
  resolveSettings,
  type SettingsOptions,
} from "@underway/core";
import { LRUCache } from "lru-cache";
import { asyncScheduler, of, type SchedulerLike } from "rxjs";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import { type Album, Albums } from "../chat/albums.ts";
import type { Gathered } from "../chat/gather.ts";
import { isOnlyText } from "../chat/quoted.ts";
import { extendMark, type ThreadMark } from "../chat/thread-history.ts";
import type { TranscriptionOptions } from "../chat/transcription.ts";
import type { Secrets } from "../gate/secrets.ts";
import type { Grant } from "../run/grants.ts";
import type { ReportListeners } from "../run/reports.ts";
import type { Source } from "../run/types.ts";
import { createHostedLive } from "./live.ts";
import type { Live, RunResult } from "./types.ts";

/** How many askers' "Always allow" choices are remembered. */
const MAX_GRANTS = 1000;
/** For how many threads it is remembered how much the agent has had. */
const MAX_THREADS = 10_000;

/** The settings of `config.json` that decide how a run is shown, and what a host would supply. */
export interface OwnBotOptions extends SettingsOptions {
  /** Values to keep out of chats and logs, by name. The bot's own token always is. */
  readonly secrets?: Secrets;
  /** The server that turns voice notes into text, for an agent that does not take audio. */
  readonly transcription?: TranscriptionOptions;
  /** By default, warnings and errors go to the console. */
  readonly logger?: Logger;
  /** The source of all time. Give a virtual clock in tests. */
  readonly scheduler?: SchedulerLike;
}

/** The request that the agent gets, and who controls its run. */
export interface StartOptions extends Partial<AgentRequest>, ReportListeners {
  /** The ids of those who decide approvals and may stop the run. By default, `user`. */
  readonly approvers?: readonly (string | number)[];
  /** The agent's `context.state`, which it changes in place. */
  readonly state?: Parameters<Agent>[1]["state"];
  /** Stops the run, as the Stop button does. */
  readonly signal?: AbortSignal;
}

/** What `telegramLive` and its like are built on. */
export interface OwnBot extends Pick<Live, "handle" | "close"> {
  /** Shows a run in a chat where no message asked for it. Resolves once the chat is final. */
  start(address: Address, source: Source, options?: StartOptions): Promise<RunResult>;
  /**
   * Starts a run that answers the message, unless the message itself answers a run's open question:
   * then the result is that run's. The parts of an album share one run. With no message, it resolves as failed.
   */
  reply(
    message: InboundMessage | undefined,
    source: Source,
    options?: StartOptions,
  ): Promise<RunResult>;
}

/** A call of `reply` that waits for the rest of its album. */
interface HeldReply {
  readonly message: InboundMessage;
  readonly source: Source;
  readonly options: StartOptions | undefined;
  readonly resolve: (result: Promise<RunResult>) => void;
}

/** Live progress for a bot that somebody else runs, and whose access control is theirs. */
export function createOwnBot(
  transport: Transport,
  options: OwnBotOptions,
  ownSecrets: Secrets,
): OwnBot {
  const { secrets, logger, scheduler, transcription, ...shown } = options;
  const settings = resolveSettings(shown);
  const live = createHostedLive(transport, {
    settings,
    logger,
    scheduler,
    transcription,
    secrets: { ...secrets, ...ownSecrets },
  });
  const running = new Map<ReturnType<Live["start"]>, string>();
  const grants = new LRUCache<string, Grant[]>({ max: MAX_GRANTS });
  const marks = new LRUCache<string, ThreadMark>({ max: MAX_THREADS });
  const albums = new Albums<HeldReply>(scheduler ?? asyncScheduler, answerAlbum);

  function grantsOf(key: string): Grant[] {
    const given = grants.get(key) ?? [];
    grants.set(key, given);
    return given;
  }

  function start(
    address: Address,
    source: Source,
    startOptions: StartOptions = {},
    message?: InboundMessage,
  ): Promise<RunResult> {
    const { approvers, state, signal, onOpTree, onAgentUpdate, ...request } = startOptions;
    const conversation = conversationKey(address);
    const admitted = [request.user?.id, ...(approvers ?? []).map(String)];
    let gathered: Gathered | undefined;
    const run = live.start(address, signal?.aborted ? stopped : source, {
      request,
      message,
      gather: {
        mark: marks.get(conversation),
        admits: ({ id }) => admitted.includes(id),
        onGathered: (it) => (gathered = it),
      },
      state,
      onOpTree,
      onAgentUpdate,
      approvers: approvers?.map(String),
      grants: request.user && grantsOf(`${conversation} ${request.user.id}`),
      // A stream can be read only once, so only an agent can be asked again.
      onRetry:
        typeof source === "function"
          ? () => void start(address, source, startOptions, message)
          : undefined,
    });
    const stop = (): void => run.stop();
    signal?.addEventListener("abort", stop);
    running.set(run, conversation);
    void run.ended.then(({ outcome }) => {
      const isRemembered = outcome === "completed" || outcome === "stopped";
      if (message && gathered && isRemembered && address.thread !== undefined) {
        const heard = [message.id];
        marks.set(conversation, extendMark(marks.get(conversation), heard, gathered.readUpTo));
      }
      running.delete(run);
      signal?.removeEventListener("abort", stop);
    });
    return run.result;
  }

  function answer(
    message: InboundMessage,
    source: Source,
    given?: StartOptions,
  ): Promise<RunResult> {
    const { address, text, user } = message;
    for (const [run, conversation] of isOnlyText(message) ? running : []) {
      if (conversation === conversationKey(address) && run.answer(text, user)) return run.result;
    }
    return start(address, source, { text, user, ...given }, message);
  }

  function answerAlbum({ parts, message }: Album<HeldReply>): void {
    const lead = parts.find((part) => part.message.text !== "") ?? parts[0];
    const result = answer(message, lead.source, lead.options);
    for (const { resolve } of parts) resolve(result);
  }

  return {
    start,
    reply(message, source, startOptions) {
      if (!message) return Promise.resolve(NOTHING_TO_ANSWER);
      const earlier = albums.endedBy(message);
      if (earlier) answerAlbum(earlier);
      if (message.album === undefined) return answer(message, source, startOptions);
      return new Promise((resolve) =>
        albums.hold({ message, source, options: startOptions, resolve }),
      );
    },
    handle: (inbound) => live.handle(inbound),
    close(graceMs) {
      albums.flush();
      return live.close(graceMs);
    },
  };
}

const stopped: Agent = () => of({ type: "run_end", outcome: "stopped" });

const NOTHING_TO_ANSWER: RunResult = {
  outcome: "failed",
  error: { message: "There is no message from a person to reply to. Use start() instead" },
  text: "",
  delivered: false,
  undelivered: "",
  unconfirmedSends: 0,
};
