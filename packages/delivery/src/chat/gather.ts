import type { Agent, AgentEvent, AgentRequest, Attachment } from "@underway/core";
import type { Line } from "@underway/core/view";
import { from, of, switchMap } from "rxjs";
import type { InboundMessage, MessageContent } from "../contract/inbound.ts";
import { callAgent } from "./call-agent.ts";
import { fetchFiles, type FileContext, isAudio } from "./files.ts";
import { isInThread, quote } from "./quoted.ts";
import { readThreadHistory, type ThreadFilter, type ThreadHistory } from "./thread-history.ts";
import { withTranscripts } from "./transcripts.ts";

/** An agent does without the files of its thread rather than wait longer than this. */
const THREAD_FILES_WAIT_MS = 5000;

const NOTHING_ASKED: AgentEvent = { type: "run_end", outcome: "completed", silent: true };
const NO_HISTORY: ThreadHistory = { messages: [] };

/** What an agent was given. */
export interface Gathered {
  /** The asker's words, with those of their voice notes. */
  readonly text: string;
  readonly quoted: AgentRequest["quoted"];
  /** The message's id, unless none of the thread before it could be read. */
  readonly readUpTo: string | undefined;
}

export interface GatherOptions extends ThreadFilter {
  /** Called just before the agent is. */
  readonly onGathered?: (gathered: Gathered) => void;
}

export interface GatherContext extends FileContext, GatherOptions {
  /** Tells the sender what was left out. */
  readonly tell: (lines: readonly Line[]) => void;
}

interface Gathering {
  readonly whole: AgentRequest;
  readonly thread: ThreadHistory;
  readonly notices: readonly string[];
  /** It was only about files, and none of them could be fetched. */
  readonly hasNothing: boolean;
}

/**
 * The agent, called once it can be given what its message only refers to: the files, and what is
 * new in the thread. The fetching is part of the run, so it has a status and can be stopped.
 */
export function gathering(agent: Agent, message: InboundMessage, context: GatherContext): Agent {
  const { id, address, replyTo, forwarded = [] } = message;
  const { settings, mark, admits, onGathered, tell } = context;
  const files = filesOf([message, ...(replyTo ? [replyTo] : []), ...forwarded]);
  const readsThread = shouldReadThread(message, context);
  const filter = { mark, admits: settings.threadHistory === "admitted" ? admits : undefined };

  async function gather(written: AgentRequest, signal: AbortSignal): Promise<Gathering> {
    const [fetched, thread] = await Promise.all([
      fetchFiles(files, address, signal, context),
      readsThread
        ? readThreadHistory(message, written.history, filter, signal, context)
        : NO_HISTORY,
    ]);
    const request = withTranscripts(written, message, fetched.transcripts);
    const room = settings.maxFiles - fetched.attachments.length;
    const earlier = await fetchThreadFiles(message, thread, room, signal, context);
    const quoted = [...thread.messages.map((it) => quote("thread", it)), ...(request.quoted ?? [])];
    const { first, gap } = thread;
    const whole = {
      ...request,
      attachments: [...request.attachments, ...fetched.attachments, ...earlier],
      ...(first && !request.replyTo && { replyTo: { text: first.text, user: first.user } }),
      ...(quoted.length > 0 && { quoted }),
      ...(gap && { threadGap: gap }),
    };
    const hasNothing = fetched.attachments.length === 0 && isOnlyAboutFiles(request, message);
    return { whole, thread, notices: fetched.notices, hasNothing };
  }

  return (request, agentContext) => {
    const ask = (whole: AgentRequest, { messages, gap }: ThreadHistory): ReturnType<Agent> => {
      const wasRead = gap !== "unreadable" || messages.length > 0;
      onGathered?.({ text: whole.text, quoted: whole.quoted, readUpTo: wasRead ? id : undefined });
      return agent(whole, agentContext);
    };
    if (files.length === 0 && !readsThread) return ask(request, NO_HISTORY);
    return from(gather(request, agentContext.signal)).pipe(
      switchMap(({ whole, thread, notices, hasNothing }) => {
        if (notices.length > 0) tell(notices.map((text) => ({ text })));
        if (hasNothing && notices.length > 0) return of(NOTHING_ASKED);
        return callAgent(() => ask(whole, thread), whole, agentContext, context.logger);
      }),
    );
  };
}

function shouldReadThread(
  message: InboundMessage,
  { transport, settings, mark }: GatherContext,
): boolean {
  if (!isInThread(message) || settings.threadHistory === "off") return false;
  if (transport.readHistory) return mark?.after !== message.id;
  // Such a channel gives only the thread's first message, which the agent needs once.
  return transport.readThread !== undefined && mark?.after === undefined && !message.replyTo;
}

/** Whether the request would say nothing without the files that its message sends or points at. */
function isOnlyAboutFiles(request: AgentRequest, { files = [] }: InboundMessage): boolean {
  const { text, attachments, quoted = [] } = request;
  const subjects = quoted.filter(({ kind }) => kind === "forward" || files.length === 0);
  return attachments.length === 0 && [{ text }, ...subjects].every((it) => it.text.trim() === "");
}

function filesOf(messages: readonly MessageContent[]): NonNullable<MessageContent["files"]> {
  return messages.flatMap(({ files = [] }) => files);
}

/** The newest files that there is room for, except audio. Nobody sent them to the bot, so none gets a notice. */
async function fetchThreadFiles(
  { address }: InboundMessage,
  { messages }: ThreadHistory,
  room: number,
  signal: AbortSignal,
  context: GatherContext,
): Promise<readonly Attachment[]> {
  const files = filesOf(messages.toReversed())
    .filter(({ ref, size = 0 }) => ref !== undefined && size <= context.settings.maxFileBytes)
    .filter((file) => !isAudio(file))
    .slice(0, room);
  if (files.length === 0) return [];
  const late = new AbortController();
  const timeout = context.scheduler.schedule(() => late.abort(), THREAD_FILES_WAIT_MS);
  const fetched = await fetchFiles(files, address, AbortSignal.any([signal, late.signal]), context);
  timeout.unsubscribe();
  return fetched.attachments;
}
