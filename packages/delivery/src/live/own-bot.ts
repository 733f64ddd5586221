import {
  type Agent,
  type AgentRequest,
  consoleLogger,
  type Logger,
  resolveSettings,
  type SettingsOptions,
} from "@underway/core";
import { monotonicScheduler } from "@underway/core/internal";
import { LRUCache } from "lru-cache";
import { of, type SchedulerLike } from "rxjs";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import type { Gathered } from "../chat/gather.ts";
import { isOnlyText } from "../chat/quoted.ts";
import {
  asEdited,
  isBareForward,
  QUIET_MS,
  RequestParts,
  senderKey,
  type WholeRequest,
} from "../chat/request-parts.ts";
import { extendMark, type ThreadMark } from "../chat/thread-history.ts";
import type { TranscriptionOptions } from "../chat/transcription.ts";
import { redactingLogger } from "../gate/logger.ts";
import type { Secrets } from "../gate/secrets.ts";
import type { Grant } from "../run/grants.ts";
import type { ReportListeners } from "../run/reports.ts";
import type { Source } from "../run/types.ts";
import { createHostedLive, withCheckedTranscription } from "./live.ts";
import type { HostedRun, Live, LiveOptions, RunResult } from "./types.ts";

/** How many askers' "Always allow" choices are remembered. */
const MAX_GRANTS = 1000;
/** For how many threads it is remembered how much the agent has had. */
const MAX_THREADS = 10_000;
/** For how many people the latest request is remembered, in case forwards follow it. */
const MAX_COMMENTS = 1000;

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
  /** Called with the result of the run, and again with that of each run that Retry starts. */
  readonly onResult?: (result: RunResult) => void;
}

/** What `telegramLive` and its like are built on. */
export interface OwnBot extends Pick<Live, "handle" | "close"> {
  /** Shows a run in a chat where no message asked for it. Resolves once the chat is final. */
  start(address: Address, source: Source, options?: StartOptions): Promise<RunResult>;
  /**
   * Starts a run that answers the message, unless the message itself answers a run's open question
   * or denies its call: then the result is that run's. The parts of an album, of a split text or of
   * a forward share one run. An edit starts nothing and resolves at once, as does a reply to an
   * approval that decides nothing. With no message, it resolves as failed.
   */
  reply(
    message: InboundMessage | undefined,
    source: Source,
    options?: StartOptions,
  ): Promise<RunResult>;
}

/** A call of `reply` that waits for the rest of its request. */
interface HeldReply {
  /** An edit replaces it. */
  message: InboundMessage;
  readonly source: Source;
  readonly options: StartOptions | undefined;
  readonly resolve: (result: Promise<RunResult>) => void;
}

/** A request that forwards may still follow, until `endsAt`. */
interface Comment {
  readonly run: HostedRun;
  readonly parts: readonly HeldReply[];
  readonly endsAt: number;
}

/** Checks a bot's options, and throws a `TypeError` for a wrong one. */
export function liveOptionsOf(options: OwnBotOptions, ownSecrets: Secrets): LiveOptions {
  const { secrets, logger, scheduler, transcription, ...shown } = options;
  return withCheckedTranscription({
    settings: resolveSettings(shown),
    logger,
    scheduler,
    transcription,
    secrets: { ...secrets, ...ownSecrets },
  });
}

/** Live progress for a bot that somebody else runs, and whose access control is theirs. */
export function createOwnBot(
  transport: Transport,
  options: OwnBotOptions,
  ownSecrets: Secrets,
): OwnBot {
  const liveOptions = liveOptionsOf(options, ownSecrets);
  const live = createHostedLive(transport, liveOptions);
  const logger = redactingLogger(options.logger ?? consoleLogger, liveOptions.secrets ?? {});
  const running = new Map<HostedRun, { conversation: string; heard: string[] }>();
  const grants = new LRUCache<string, Grant[]>({ max: MAX_GRANTS });
  const marks = new LRUCache<string, ThreadMark>({ max: MAX_THREADS });
  const comments = new LRUCache<string, Comment>({ max: MAX_COMMENTS });
  const clock = options.scheduler ?? monotonicScheduler();
  const held = new RequestParts<HeldReply>(clock, answer);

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
    heard: string[] = [],
  ): HostedRun {
    const { approvers, state, signal, onOpTree, onAgentUpdate, onResult, ...request } =
      startOptions;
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
          ? () => void start(address, source, startOptions, message, heard)
          : undefined,
    });
    const stop = (): void => run.stop();
    signal?.addEventListener("abort", stop);
    running.set(run, { conversation, heard });
    void run.ended.then(({ outcome }) => {
      const isRemembered = outcome === "stopped" || (outcome === "completed" && !run.wasWithdrawn);
      if (message && gathered && isRemembered && address.thread !== undefined) {
        marks.set(conversation, extendMark(marks.get(conversation), heard, gathered.readUpTo));
      }
      running.delete(run);
      signal?.removeEventListener("abort", stop);
    });
    void run.result
      .then((result) => run.wasWithdrawn || onResult?.(result))
      .catch((error: unknown) => logger.warn({ runId: run.id, error }, "onResult threw"));
    return run;
  }

  function answer({ parts, message }: WholeRequest<HeldReply>): void {
    const { address, text, user } = message;
    const { source, options: given } = parts.find((part) => part.message.text !== "") ?? parts[0];
    const resolve = (result: Promise<RunResult>): void =>
      parts.forEach((part) => part.resolve(result));
    const heard = parts.map((part) => part.message.id);
    comments.delete(senderKey(message));

    const decision = live.readDecision(message);
    const refusal = decision?.apply();
    if (refusal !== undefined) {
      return resolve(live.say(address, refusal).then(() => NOTHING_STARTED));
    }
    const conversation = conversationKey(address);
    for (const [run, it] of isOnlyText(message) ? running : []) {
      const isTaken = decision
        ? decision.runId === run.id
        : it.conversation === conversation && run.answer(text, user);
      if (!isTaken) continue;
      it.heard.push(...heard);
      return resolve(run.result);
    }
    // The run was that of another bot on the same transport.
    if (decision) return resolve(Promise.resolve(NOTHING_STARTED));
    const run = start(address, source, { text, user, ...given }, message, heard);
    const comment = { run, parts, endsAt: clock.now() + QUIET_MS };
    // A stream can be read only once, so only an agent can be called again with the forwards.
    if (isOnlyText(message) && typeof source === "function")
      comments.set(senderKey(message), comment);
    void run.ended.then(() => {
      if (comments.peek(senderKey(message)) === comment) comments.delete(senderKey(message));
      if (!run.wasWithdrawn) resolve(run.result);
    });
  }

  /** Takes back the run of the comment that came just before a forward, if it has done nothing yet. */
  function catchUpWithComment(forward: InboundMessage): void {
    const comment = comments.get(senderKey(forward));
    if (!comment || comment.endsAt <= clock.now() || !comment.run.withdraw()) return;
    for (const part of comment.parts) held.hold(part);
  }

  function take(part: HeldReply): void {
    const { message } = part;
    if (message.edited) {
      const old = held.heldFor(message).find((it) => it.message.id === message.id);
      if (old) old.message = asEdited(old.message, message);
      return part.resolve(Promise.resolve(NOTHING_STARTED));
    }
    const earlier = held.endedBy(message);
    if (earlier) answer(earlier);
    if (isBareForward(message)) catchUpWithComment(message);
    const whole = held.add(part);
    if (whole) answer(whole);
  }

  return {
    start: (address, source, startOptions) => start(address, source, startOptions).result,
    reply(message, source, startOptions) {
      if (!message) return Promise.resolve(NOTHING_TO_ANSWER);
      return new Promise((resolve) => take({ message, source, options: startOptions, resolve }));
    },
    handle: (inbound) => live.handle(inbound),
    close(graceMs) {
      held.flush();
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

const NOTHING_STARTED: RunResult = {
  outcome: "completed",
  text: "",
  delivered: true,
  undelivered: "",
  unconfirmedSends: 0,
};
