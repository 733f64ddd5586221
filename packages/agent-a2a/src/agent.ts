import { setTimeout } from "node:timers/promises";
import type { Agent, AgentEvent, AgentRequest, Logger } from "@underway/core";
import { toFailure, withoutHeaders } from "@underway/core/internal";
import { readCheckpoint } from "./checkpoint.ts";
import { connect, reconnect } from "./connect.ts";
import { ConnectionLost, failureOf } from "./errors.ts";
import type { A2aAgentOptions } from "./options.ts";
import { partsOf } from "./parts.ts";
import { runTask, type TaskOptions } from "./run-task.ts";
import { type RunEnd, STOPPED } from "./update.ts";
import type { Sleep } from "./waits.ts";

type Events = AsyncGenerator<AgentEvent, RunEnd | undefined>;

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
  // A context or a task means nothing to another server, should the config change.
  const server = `a2a ${origin}${pathname}`;

  async function* start(request: AgentRequest, run: Omit<TaskOptions, "peer">): Events {
    const { runId, signal, state } = run.context;
    const task = { ...run, peer: await connect(options, signal, logger) };
    const saved = state[server];
    const contextId = typeof saved === "string" ? saved : undefined;
    const end = yield* runTask({ request: { parts: partsOf(request) }, contextId }, task);
    if (end) return end;
    logger.info({ runId }, "The agent refused its context. Starting a new one.");
    return yield* runTask({ request: { parts: partsOf(request, request.history) } }, task);
  }

  async function* resume(run: Omit<TaskOptions, "peer">): Events {
    const { resumed = null, signal } = run.context;
    const checkpoint = readCheckpoint(resumed, server);
    if (!checkpoint) throw new ConnectionLost("The run was started with another agent.");
    const peer = await reconnect(options, signal, logger, sleep);
    return yield* runTask(checkpoint, { ...run, peer });
  }

  return async function* (request, context) {
    const onNotCancelled = (error: unknown): void => {
      const cause = withoutHeaders(failureOf(error).message, options.headers);
      logger.warn({ runId: context.runId }, `The remote task was not cancelled: ${cause}`);
    };
    const run = { server, context, sleep, onNotCancelled };
    let end: RunEnd | undefined;
    try {
      end = yield* context.resumed === undefined ? start(request, run) : resume(run);
    } catch (error) {
      end = endOfThrow(error);
    }
    yield context.signal.aborted || !end ? STOPPED : masked(end, options);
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
