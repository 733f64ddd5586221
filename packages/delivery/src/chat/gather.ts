import type { Agent, AgentEvent, AgentRequest, Line } from "@underway/core";
import { firstValueFrom, from, merge, of, switchMap, timer } from "rxjs";
import type { Address } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";
import { singleCall } from "./single-call.ts";
import type { WriteContext } from "./outbox.ts";
import { fetchFiles, type FileContext } from "./files.ts";

/** An agent does without the start of its thread rather than wait longer than this. */
const THREAD_WAIT_MS = 3000;

const NOTHING_ASKED: AgentEvent = { type: "run_end", outcome: "completed", silent: true };

export interface GatherContext extends FileContext {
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
        if (fetched.notices.length > 0) context.tell(fetched.notices.map((text) => ({ text })));
        const attachments = [...request.attachments, ...fetched.attachments];
        const isEmpty = files.length > 0 && attachments.length === 0 && request.text.trim() === "";
        if (isEmpty) return of(NOTHING_ASKED);
        return agent({ ...request, attachments, replyTo }, agentContext);
      }),
    );
  };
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
