import { setTimeout } from "node:timers/promises";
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
import { blamesContext, mayRefuseContext } from "./lost-context.ts";
import type { A2aAgentOptions } from "./options.ts";
import { partsOf } from "./parts.ts";
import { PlainReader } from "./plain-reader.ts";
import { RemoteTask, type Sleep } from "./remote-task.ts";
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
  return a2aAgent(options, logger, (ms, signal) => setTimeout(ms, undefined, { signal }));
}

export function a2aAgent(options: A2aAgentOptions, logger: Logger, sleep: Sleep): Agent {
  const { origin, pathname } = new URL(options.url);
  // A context means nothing to another server, should the config change.
  const contextKey = `a2a ${origin}${pathname}`;

  /** Returns nothing if the server refused `contextId` before it did any work. */
  async function* runTask(
    peer: Peer,
    request: Content,
    contextId: string | undefined,
    context: AgentContext,
  ): AsyncGenerator<AgentEvent, RunEnd | undefined> {
    const { runId, signal, state } = context;
    const task = new RemoteTask(peer, contextId, sleep);
    let wasHeard = false;
    let hasWorked = false;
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
          wasHeard = true;
          for (const event of reader.read(next.value)) {
            hasWorked = true;
            yield event;
          }
        }
        const status = next.value;
        if (!status) return COMPLETED;
        if (contextId !== undefined && !hasWorked && blamesContext(status)) return undefined;
        if (!needsInput(status)) return reader.end ?? endOf(status);
        hasWorked = true;
        content = await reader.reply(status);
      }
      return STOPPED;
    } catch (error) {
      if (contextId !== undefined && !wasHeard && mayRefuseContext(error)) return undefined;
      throw error;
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
    let end: RunEnd | undefined;
    try {
      const peer = await connect(options, context.signal, logger);
      const saved = context.state[contextKey];
      const contextId = typeof saved === "string" ? saved : undefined;
      end = yield* runTask(peer, { parts: partsOf(request) }, contextId, context);
      while (end === undefined) {
        logger.info({ runId: context.runId }, "The agent refused its context. Starting a new one.");
        const parts = partsOf(request, request.history);
        end = yield* runTask(peer, { parts }, undefined, context);
      }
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
