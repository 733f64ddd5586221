import type { AgentRequest, Turn, User } from "@underway/core";
import { shorten } from "@underway/core/internal";
import { firstValueFrom, fromEvent, map, merge, timer } from "rxjs";
import type { InboundMessage, MessageContent } from "../contract/inbound.ts";
import type { HistoryPage, HistoryRange, ThreadMessage } from "../contract/transport.ts";
import type { WriteContext } from "./outbox.ts";
import { singleCall } from "./single-call.ts";

/** An agent does without the rest of its thread rather than wait longer than this. */
const WAIT_MS = 3000;
const MAX_PAGES = 20;
const MAX_MESSAGES = 50;
const MAX_CHARS = 30_000;
const MAX_MESSAGE_CHARS = 8000;
const MAX_KNOWN_IDS = 200;

/** How much of a thread its agent has had. It is plain JSON. */
export interface ThreadMark {
  /** Nothing up to the message with this id is brought again. */
  readonly after?: string;
  /** The ids of messages that the agent had as requests, answers or steering. */
  readonly known?: readonly string[];
}

/** Which of a thread's messages are wanted. */
export interface ThreadFilter {
  readonly mark?: ThreadMark;
  /** Whether this person's messages count under `threadHistory: "admitted"`. It never rejects. */
  readonly admits?: (user: User) => boolean | Promise<boolean>;
}

export interface ThreadHistory {
  /** Oldest first. */
  readonly messages: readonly MessageContent[];
  /** The message that the thread hangs from, if it is among `messages`. */
  readonly first?: MessageContent;
  readonly gap?: AgentRequest["threadGap"];
}

/** The messages of a range, as far as they could be read. */
interface Reading {
  readonly messages: readonly ThreadMessage[];
  readonly lacks?: "older" | "newer";
}

/** The mark once an agent has had `heard`. With `readUpTo`, it has had the thread before that too. */
export function extendMark(
  mark: ThreadMark | undefined,
  heard: readonly string[],
  readUpTo = mark?.after,
): ThreadMark {
  return { after: readUpTo, known: [...(mark?.known ?? []), ...heard].slice(-MAX_KNOWN_IDS) };
}

/** The newest messages before `message` that the agent has not had. It never rejects. */
export async function readThreadHistory(
  message: InboundMessage,
  history: readonly Turn[],
  { mark, admits }: ThreadFilter,
  signal: AbortSignal,
  account: WriteContext,
): Promise<ThreadHistory> {
  const range = { after: mark?.after, before: message.id };
  const { messages, lacks } = await readRange(range, message, signal, account);
  const root = range.after === undefined && lacks !== "older" ? messages[0] : undefined;

  const isWanted = async (it: ThreadMessage): Promise<boolean> => {
    if (it.id === message.replyTo?.id || mark?.known?.includes(it.id)) return false;
    // A conversation that has turns and no mark can tell its requests only by their words.
    if (!mark && history.some(({ text }) => text !== "" && text === it.text)) return false;
    if (it.isOwn) return it === root;
    return !admits || (it.user !== undefined && (await admits(it.user)));
  };

  const first = root && (await isWanted(root)) ? contentOf(root) : undefined;
  const start = first ? [first] : [];
  // Without the newest messages, the middle of a thread would pass for its end.
  if (lacks === "newer") return { messages: start, first, gap: "unreadable" };

  const newest: MessageContent[] = [];
  let chars = first?.text.length ?? 0;
  let hasMore = lacks === "older";
  for (const it of messages.toReversed()) {
    if (it === root || !(await isWanted(it))) continue;
    const content = contentOf(it);
    if (!content) continue;
    chars += content.text.length;
    if (chars > MAX_CHARS || start.length + newest.length === MAX_MESSAGES) {
      hasMore = true;
      break;
    }
    newest.unshift(content);
  }
  return { messages: [...start, ...newest], first, gap: hasMore ? "more" : undefined };
}

/** A message with what it forwards written out. Nothing, if it has neither words nor files. */
function contentOf({ forwarded = [], ...message }: ThreadMessage): MessageContent | undefined {
  const forwards = forwarded.map(
    ({ user, text }) => `[forwarded${user ? ` from ${user.name ?? user.id}` : ""}]\n${text}`,
  );
  const text = shorten([message.text, ...forwards].filter(Boolean).join("\n"), MAX_MESSAGE_CHARS);
  const files = [message, ...forwarded].flatMap((it) => it.files ?? []);
  return text.trim() === "" && files.length === 0 ? undefined : { user: message.user, text, files };
}

async function readRange(
  range: HistoryRange,
  { address }: InboundMessage,
  signal: AbortSignal,
  account: WriteContext,
): Promise<Reading> {
  const { transport, scheduler } = account;
  const deadline = scheduler.now() + WAIT_MS;

  async function readPage(cursor: string | undefined): Promise<HistoryPage | undefined> {
    const waitMs = deadline - scheduler.now();
    if (waitMs <= 0 || signal.aborted) return undefined;
    let page: HistoryPage | undefined;
    const reading = singleCall(account, address, "readThread", async (call) => {
      if (transport.readHistory) page = await transport.readHistory({ ...range, cursor }, call);
      else {
        const first = await transport.readThread?.(call);
        page = { messages: first ? [{ ...first, id: address.thread ?? "" }] : [] };
      }
    });
    const givenUp$ = merge(timer(waitMs, scheduler), fromEvent(signal, "abort"));
    const worked = await firstValueFrom(merge(reading.done, givenUp$.pipe(map(() => false))));
    reading.abandon();
    return worked ? page : undefined;
  }

  let messages: readonly ThreadMessage[] = [];
  let next: HistoryPage["next"];
  for (let pages = 0; pages < MAX_PAGES; pages += 1) {
    const page = await readPage(next?.cursor);
    if (!page) break;
    const isOlder = next?.holds === "older";
    messages = isOlder ? [...page.messages, ...messages] : [...messages, ...page.messages];
    ({ next } = page);
    if (!next) return { messages };
    // Only the search for a thread's first message is worth more old pages than can be kept.
    const hasEnough = range.after !== undefined && messages.length >= 2 * MAX_MESSAGES;
    if (next.holds === "older" && hasEnough) break;
  }
  return { messages, lacks: next?.holds ?? "newer" };
}
