import {
  type Agent,
  type AgentEvent,
  type AgentRequest,
  type Attachment,
  fill,
  type Line,
  type Settings,
  shorten,
} from "@underway/core";
import { firstValueFrom, from, merge, of, switchMap, timer } from "rxjs";
import type { CallListener } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { InboundFile, InboundMessage } from "../contract/inbound.ts";
import { singleCall } from "./single-call.ts";
import type { WriteContext } from "./outbox.ts";
import { download } from "./download.ts";
import { formatBytes } from "../writer/size.ts";

/** An agent does without the start of its thread rather than wait longer than this. */
const THREAD_WAIT_MS = 3000;
const MAX_NAME_CHARS = 100;

const NOTHING_ASKED: AgentEvent = { type: "run_end", outcome: "completed", silent: true };

export interface GatherContext extends WriteContext {
  readonly settings: Settings;
  readonly onCall?: CallListener;
  /** Tells the sender what was left out. */
  readonly tell: (lines: readonly Line[]) => void;
}

/**
 * The agent, called once it can be given what its message only refers to: the files, and the start
 * of the thread. The fetching is part of the run, so it has a status and can be stopped.
 */
export function gathering(agent: Agent, message: InboundMessage, context: GatherContext): Agent {
  const { address, files = [] } = message;
  const isReplyInThread = address.thread !== undefined && !address.newThread;
  const readsThread = isReplyInThread && context.transport.readThread !== undefined;
  if (files.length === 0 && !readsThread) return agent;

  return (request, agentContext) => {
    const gathered = Promise.all([
      fetchFiles(files, address, agentContext.signal, context),
      request.replyTo ?? (readsThread ? readThread(address, context) : undefined),
    ]);
    return from(gathered).pipe(
      switchMap(([fetched, replyTo]) => {
        const attachments = [...request.attachments, ...fetched];
        const isEmpty = files.length > 0 && attachments.length === 0 && request.text.trim() === "";
        if (isEmpty) return of(NOTHING_ASKED);
        return agent({ ...request, attachments, replyTo }, agentContext);
      }),
    );
  };
}

async function fetchFiles(
  files: readonly InboundFile[],
  address: Address,
  signal: AbortSignal,
  { settings: { maxFiles, maxFileBytes, strings }, tell, ...account }: GatherContext,
): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  const notices: string[] = [];
  for (const file of files.slice(0, maxFiles)) {
    const maxBytes = Math.min(
      maxFileBytes,
      account.transport.capabilities(address).downloadBytes ?? Infinity,
    );
    const result = await download(file, { ...account, address, signal, maxBytes });
    const values = {
      name: shorten(file.name, MAX_NAME_CHARS),
      limit: formatBytes(maxBytes, strings),
    };
    if (typeof result === "string") notices.push(fill(strings[result], values));
    else attachments.push(result);
  }
  if (files.length > maxFiles)
    notices.push(fill(strings.tooManyFiles, { count: files.length - maxFiles, limit: maxFiles }));
  if (notices.length > 0 && !signal.aborted) tell(notices.map((text) => ({ text })));
  return attachments;
}

async function readThread(
  address: Address,
  account: WriteContext,
): Promise<AgentRequest["replyTo"]> {
  let first: AgentRequest["replyTo"];
  const reading = singleCall(account, address, "readThread", async (call) => {
    first = await account.transport.readThread?.(call);
  });
  await firstValueFrom(merge(reading.done, timer(THREAD_WAIT_MS, account.scheduler)));
  reading.abandon();
  return first;
}
