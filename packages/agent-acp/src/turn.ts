import {
  type AgentContext,
  AgentError,
  type AgentEvent,
  type AgentRequest,
  type EventOf,
  type Turn,
} from "@underway/core";
import type { SchedulerLike } from "rxjs";
import type { Child } from "./child.ts";
import { CANCEL_GRACE_MS, START_TIMEOUT_MS } from "./limits.ts";
import type { PermissionRules } from "./permission.ts";
import { promptOf } from "./prompt.ts";
import { Translator } from "./translator.ts";

export type RunEnd = EventOf<"run_end">;

export interface TurnOptions {
  readonly request: AgentRequest;
  readonly context: AgentContext;
  readonly emit: (event: AgentEvent) => void;
  readonly config: Omit<PermissionRules, "cwd">;
  readonly cwd: string;
  readonly scheduler: SchedulerLike;
}

/** Has a child answer one request, opening its session first if it has none. Failures throw. */
export async function takeTurn(child: Child, options: TurnOptions): Promise<RunEnd> {
  const { request, context, emit, scheduler } = options;
  const { signal, state } = context;
  signal.throwIfAborted();
  const unheard = child.sessionId === "" ? await openSession(child, options) : [];
  signal.throwIfAborted();
  state.acpSessionId = child.sessionId;

  let kill: { unsubscribe(): void } | undefined;
  const cancel = (): void => {
    child.cancel();
    kill = scheduler.schedule(() => child.end(), CANCEL_GRACE_MS);
  };
  signal.addEventListener("abort", cancel);
  const translator = new Translator(context, emit, { ...options.config, cwd: options.cwd });
  try {
    const reply = await child.prompt(promptOf(request, unheard, child.accepts), translator);
    if (reply.usage) emit({ type: "usage", ...reply.usage });
    const { firstFault } = child.skipped;
    if (reply.stopReason === "end_turn" && !translator.hasSpoken && firstFault !== undefined) {
      throw new AgentError("protocol", `The agent said nothing that could be read: ${firstFault}`);
    }
    return endingOf(reply.stopReason);
  } catch (error) {
    // The session may not have kept the history, so the next message brings it again.
    if (unheard.length > 0 && !translator.hasSpoken) delete state.acpSessionId;
    throw error;
  } finally {
    signal.removeEventListener("abort", cancel);
    kill?.unsubscribe();
  }
}

/** Resolves to the earlier turns that the session has not heard. */
async function openSession(child: Child, options: TurnOptions): Promise<readonly Turn[]> {
  const { request, context, cwd, scheduler } = options;
  const { signal, state } = context;
  const saved = typeof state.acpSessionId === "string" ? state.acpSessionId : undefined;
  const end = (): void => child.end();
  signal.addEventListener("abort", end);
  const timeout = scheduler.schedule(() => {
    const message = `The program opened no session in ${START_TIMEOUT_MS / 1000} s. Does it speak ACP with these args?`;
    child.end(new AgentError("timeout", message));
  }, START_TIMEOUT_MS);
  try {
    if ((await child.open(cwd, saved)) === "loaded") return [];
    delete state.acpCostUsd;
    return request.history;
  } catch (error) {
    // A session that kills or hangs its agent on loading must not fail every later message.
    if (!child.isAlive && !signal.aborted) delete state.acpSessionId;
    throw error;
  } finally {
    signal.removeEventListener("abort", end);
    timeout.unsubscribe();
  }
}

function endingOf(stopReason: string): RunEnd {
  switch (stopReason) {
    case "end_turn":
      return { type: "run_end", outcome: "completed" };
    case "cancelled":
      return { type: "run_end", outcome: "interrupted" };
    case "max_tokens":
    case "max_turn_requests":
      throw new AgentError("limit", `The agent stopped at its limit: ${stopReason}.`);
    case "refusal":
      throw new AgentError("provider", "The agent refused to go on.");
    default:
      throw new AgentError("protocol", `The agent stopped for an unknown reason: ${stopReason}.`);
  }
}
