import type { RequestPermissionOutcome, RequestPermissionRequest } from "@agentclientprotocol/sdk";
import type { AgentContext, AgentEvent } from "@underway/core";
import { checked } from "./errors.ts";
import type { AcpAgentOptions } from "./options.ts";
import type { ToolCalls } from "./tool-calls.ts";
import { toolUpdateSchema } from "./updates.ts";

const CANCELLED = { outcome: "cancelled" } as const;

/** The agent's config, with the absolute path of the folder that this turn works in. */
export type PermissionRules = AcpAgentOptions & { readonly cwd: string };

interface Turn {
  readonly context: AgentContext;
  readonly emit: (event: AgentEvent) => void;
  readonly calls: ToolCalls;
  readonly rules: PermissionRules;
}

/**
 * Never picks an "always" option: the agent would keep that grant where no approver can see or
 * withdraw it, and for everybody who talks to it.
 */
export async function answerPermission(
  request: RequestPermissionRequest,
  { context, emit, calls }: Turn,
): Promise<RequestPermissionOutcome> {
  const { confirm, signal } = context;
  if (signal.aborted) return CANCELLED;
  const call = calls.propose(checked(toolUpdateSchema, request.toolCall, "tool call"));
  const allow = request.options.find(({ kind }) => kind === "allow_once");
  const reject = request.options.find(({ kind }) => kind === "reject_once");

  const isAllowed = allow !== undefined && (await confirm({ ...call, reason: allow.name }));
  if (signal.aborted) return CANCELLED;
  if (isAllowed) return { outcome: "selected", optionId: allow.optionId };

  calls.markRefused(request.toolCall.toolCallId);
  if (allow === undefined) {
    const error = "The agent offered no way to allow this only once.";
    emit({ type: "tool_execution_end", callId: call.callId, status: "blocked", error });
  }
  return reject ? { outcome: "selected", optionId: reject.optionId } : CANCELLED;
}
