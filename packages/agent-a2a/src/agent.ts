import {
  type Agent,
  type AgentContext,
  type AgentEvent,
  type Logger,
  toFailure,
  withoutHeaders,
} from "@underway/core";
import { connect, type Peer } from "./connect.ts";
import { ConnectionLost, failureOf } from "./errors.ts";
import { ExtensionReader } from "./extension-reader.ts";
import type { A2aAgentOptions } from "./options.ts";
import { partsOf } from "./parts.ts";
import { PlainReader } from "./plain-reader.ts";
import { RemoteTask } from "./remote-task.ts";
import {
  COMPLETED,
  type Content,
  endOf,
  needsInput,
  type Reader,
  type RunEnd,
  STOPPED,
} from "./update.ts";

/**
 * Makes an agent of any server that speaks A2A 1.0 or 0.3. Each run is one task, and each
 * conversation is one context.
 */
export function createA2aAgent(
  options: A2aAgentOptions,
  { logger }: { readonly logger: Logger },
): Agent {
  const { origin, pathname } = new URL(options.url);
  // A context means nothing to another server, should the config change.
  const contextKey = `a2a ${origin}${pathname}`;

  async function* runTask(
    peer: Peer,
    request: Content,
    context: AgentContext,
  ): AsyncGenerator<AgentEvent, RunEnd> {
    const { runId, signal, state } = context;
    const saved = state[contextKey];
    const task = new RemoteTask(peer, typeof saved === "string" ? saved : undefined);
    const reader: Reader = new (peer.hasExtension ? ExtensionReader : PlainReader)(context);
    const interrupt = (): void => task.interrupt();
    signal.addEventListener("abort", interrupt);
    try {
      let content: Content | undefined = request;
      while (content && !signal.aborted) {
        const updates = task.send(content);
        let next = await updates.next();
        for (; !next.done; next = await updates.next()) {
          if (signal.aborted) return STOPPED;
          if (task.contextId !== undefined) state[contextKey] = task.contextId;
          yield* reader.read(next.value);
        }
        const status = next.value;
        if (!status) return COMPLETED;
        if (!needsInput(status)) return reader.end ?? endOf(status);
        content = await reader.reply(status);
      }
      return STOPPED;
    } finally {
      signal.removeEventListener("abort", interrupt);
      reader.close?.();
      task.close().catch((error: unknown) => {
        const cause = withoutHeaders(failureOf(error).message, options.headers);
        logger.warn({ runId }, `The remote task was not cancelled: ${cause}`);
      });
    }
  }

  return async function* (request, context) {
    let end: RunEnd;
    try {
      const peer = await connect(options, context.signal, logger);
      end = yield* runTask(peer, { parts: partsOf(request) }, context);
    } catch (error) {
      end = endOfThrow(error);
    }
    yield context.signal.aborted ? STOPPED : masked(end, options);
  };
}

function endOfThrow(error: unknown): RunEnd {
  if (!(error instanceof ConnectionLost)) {
    return { type: "run_end", outcome: "failed", error: failureOf(error) };
  }
  const { message } = error;
  return { type: "run_end", outcome: "interrupted", error: { kind: "unreachable", message } };
}

function masked(end: RunEnd, { headers }: A2aAgentOptions): RunEnd {
  if (end.error === undefined) return end;
  const failure = toFailure(end.error);
  return { ...end, error: { ...failure, message: withoutHeaders(failure.message, headers) } };
}
