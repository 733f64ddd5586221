import { type ContentBlock, RequestError } from "@agentclientprotocol/sdk";
import {
  type AgentContext,
  AgentError,
  type AgentEvent,
  type AgentOption,
  type AgentRequest,
  type EventOf,
} from "@underway/core";
import { continuedRequest } from "@underway/core/internal";
import type { SchedulerLike } from "rxjs";
import type { Child, Reply } from "./child.ts";
import { failureOf } from "./errors.ts";
import { CANCEL_GRACE_MS, REPEATED_FAILURES } from "./limits.ts";
import type { PermissionRules } from "./permission.ts";
import { promptOf } from "./prompt.ts";
import { chosenOptions } from "./sessions.ts";
import { Translator } from "./translator.ts";

export type RunEnd = EventOf<"run_end">;

/** A fresh session does nothing for these. */
const NOT_OF_THE_SESSION = new Set<unknown>(["auth", "rate_limit", "unreachable"]);

export interface TurnOptions {
  readonly request: AgentRequest;
  readonly context: AgentContext;
  readonly emit: (event: AgentEvent) => void;
  readonly config: Omit<PermissionRules, "cwd">;
  readonly cwd: string;
  readonly scheduler: SchedulerLike;
}

/** Has a child answer one request in its open session. Failures throw. */
export async function takeTurn(child: Child, options: TurnOptions): Promise<RunEnd> {
  const { context, emit, scheduler } = options;
  const { signal, state } = context;
  const request = continuedRequest(options.request, context.continued);
  signal.throwIfAborted();
  const unheard = child.isFresh ? request.history : [];
  const { prompt, leftOutFile } = await promptOf(request, unheard, child.accepts, options.cwd);
  signal.throwIfAborted();
  if (child.isFresh) {
    delete state.acpCostUsd;
    state.acpSessionId = child.sessionId;
    await context.saveState?.();
    signal.throwIfAborted();
  }
  // The turn dies with this process. All that Continue needs is the session's id, in the state.
  await context.checkpoint?.("prompted", { onRestart: "wait" });
  signal.throwIfAborted();
  const optionsBefore = child.options.list();

  let kill: { unsubscribe(): void } | undefined;
  const cancel = (): void => {
    child.cancel();
    kill = scheduler.schedule(() => child.end(), CANCEL_GRACE_MS);
  };
  signal.addEventListener("abort", cancel);
  const translator = new Translator(child, context, emit, { ...options.config, cwd: options.cwd });
  try {
    const stopReason = await converse(child, prompt, translator, signal);
    const { firstFault } = child.skipped;
    if (stopReason === "end_turn" && !translator.hasSpoken && firstFault !== undefined) {
      throw new AgentError("protocol", `The agent said nothing that could be read: ${firstFault}`);
    }
    if (translator.denials.endedTurn(stopReason)) {
      return { type: "run_end", outcome: "completed", hint: "denied" };
    }
    const ending = endingOf(stopReason);
    return leftOutFile ? { ...ending, hint: "unsupported_file" } : ending;
  } catch (error) {
    // The session may not have kept the history, so the next message brings it again.
    if (unheard.length > 0 && !translator.hasSpoken) delete state.acpSessionId;
    throw error;
  } finally {
    signal.removeEventListener("abort", cancel);
    kill?.unsubscribe();
    keepOwnChanges(optionsBefore, child.options.list(), state);
  }
}

/** Sends the prompt, and then the words of each denial. Gives the last reason for stopping. */
async function converse(
  child: Child,
  prompt: ContentBlock[],
  translator: Translator,
  signal: AbortSignal,
): Promise<string> {
  const reply = await child.prompt(prompt, translator).catch((error: unknown): Reply => {
    // Some agents answer a cancelled prompt with an error.
    if (translator.isCutShort && error instanceof RequestError) return { stopReason: "cancelled" };
    throw error;
  });
  translator.usage.finish(reply.usage);
  const text = translator.takeFeedback();
  if (text === undefined || signal.aborted) return reply.stopReason;
  return converse(child, [{ type: "text", text }], translator, signal);
}

/** Counts the conversation's failures in a row, and suggests a fresh session if there are several. */
export function failedEnding(thrown: unknown, state: AgentContext["state"]): RunEnd {
  const error = failureOf(thrown);
  const ending = { type: "run_end", outcome: "failed", error } as const;
  if (state.acpSessionId === undefined || NOT_OF_THE_SESSION.has(error.kind)) return ending;
  const failures = (typeof state.acpFailures === "number" ? state.acpFailures : 0) + 1;
  state.acpFailures = failures;
  return failures < REPEATED_FAILURES ? ending : { ...ending, hint: "start_over" };
}

/** An agent that leaves a chosen mode, as when its plan is accepted, must not be put back in it. */
function keepOwnChanges(
  before: readonly AgentOption[],
  after: readonly AgentOption[],
  state: AgentContext["state"],
): void {
  for (const { id, current } of after) {
    const chosen = chosenOptions(state);
    const hasChanged = before.some((option) => option.id === id && option.current !== current);
    if (hasChanged && Object.hasOwn(chosen, id)) state.acpOptions = { ...chosen, [id]: current };
  }
}

function endingOf(stopReason: string): RunEnd {
  switch (stopReason) {
    case "end_turn":
      return { type: "run_end", outcome: "completed" };
    case "cancelled":
      return { type: "run_end", outcome: "interrupted" };
    case "max_tokens":
    case "max_turn_requests": {
      const hint = stopReason === "max_tokens" ? "cut_off" : undefined;
      throw new AgentError("limit", `The agent stopped at its limit: ${stopReason}.`, { hint });
    }
    case "refusal":
      throw new AgentError("provider", "The agent refused to go on.");
    default:
      throw new AgentError("protocol", `The agent stopped for an unknown reason: ${stopReason}.`);
  }
}
