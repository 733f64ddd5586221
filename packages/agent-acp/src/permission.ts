import { setTimeout as sleep } from "node:timers/promises";
import type { RequestPermissionOutcome, RequestPermissionRequest } from "@agentclientprotocol/sdk";
import type { AgentContext, AgentEvent } from "@underway/core";
import { applyPolicy, type Judgement } from "@underway/policy";
import { actionOf } from "./action.ts";
import type { Denials } from "./denials.ts";
import { checked } from "./errors.ts";
import { type Bounds, judge } from "./judge.ts";
import { LATE_ARGUMENTS_MS } from "./limits.ts";
import type { AcpAgentOptions } from "./options.ts";
import type { Proposal } from "./proposal.ts";
import { type ShellCall, shellCallOf } from "./shell-call.ts";
import type { ToolCalls } from "./tool-calls.ts";
import { toolUpdateSchema } from "./updates.ts";

const CANCELLED = { outcome: "cancelled" } as const;

/** The agent's config, with the absolute path of the folder that this turn works in. */
export type PermissionRules = AcpAgentOptions & Bounds;

interface Turn {
  readonly context: AgentContext;
  readonly emit: (event: AgentEvent) => void;
  readonly calls: ToolCalls;
  readonly rules: PermissionRules;
  readonly denials: Denials;
}

/**
 * Never picks an "always" option: the agent would keep that grant where no approver can see or
 * withdraw it, and for everybody who talks to it.
 */
export async function answerPermission(
  request: RequestPermissionRequest,
  { context, emit, calls, rules, denials }: Turn,
): Promise<RequestPermissionOutcome> {
  const { confirm, signal } = context;
  if (signal.aborted) return CANCELLED;
  const { call, shell } = await readRequest(request, calls);
  const allow = request.options.find(({ kind }) => kind === "allow_once");
  const reject = request.options.find(({ kind }) => kind === "reject_once");
  const refuse = (): RequestPermissionOutcome => {
    denials.add();
    calls.markRefused(request.toolCall.toolCallId);
    return reject ? { outcome: "selected", optionId: reject.optionId } : CANCELLED;
  };

  const { action, risk, reason, checks, scope, once } = await decide(call, shell, rules);
  if (signal.aborted) return CANCELLED;

  const { callId, toolName } = call;
  if (action !== "confirm") {
    const policy = { action, risk, reason, checks };
    emit({ type: "tool_execution_start", callId, toolName, policy, pending: action === "block" });
  }
  if (allow === undefined || action === "block") {
    const error = action === "block" ? reason : "The agent offered no way to allow this only once.";
    emit({ type: "tool_execution_end", callId, status: "blocked", error });
    return refuse();
  }

  const approval = {
    callId,
    toolName,
    args: call.args,
    action: actionOf(call, shell, rules.cwd),
    risk,
    reason,
    checks,
    scope,
    once,
    onFeedback: (words: string) =>
      denials.addFeedback(shell?.line ?? call.title ?? toolName, words),
  };
  const isAllowed = action === "allow" || (await confirm(approval));
  // Should the process die now, the call must be named as one that may have run.
  if (action === "allow") await context.flush?.();
  if (signal.aborted) return CANCELLED;
  return isAllowed ? { outcome: "selected", optionId: allow.optionId } : refuse();
}

/** All that is known of the call, after a short wait if its folder has yet to be named. */
async function readRequest(
  { toolCall, options }: RequestPermissionRequest,
  calls: ToolCalls,
): Promise<{ call: Proposal; shell: ShellCall | undefined }> {
  const update = checked(toolUpdateSchema, toolCall, "tool call");
  let timeout: Promise<"late"> | undefined;
  for (;;) {
    const call = calls.propose(update);
    const shell = shellCallOf(call, options);
    if (!shell?.awaitsFolder) return { call, shell };
    timeout ??= sleep(LATE_ARGUMENTS_MS, "late" as const, { ref: false });
    const next = await Promise.race([calls.nextUpdate(update.toolCallId), timeout]);
    if (next === "late") return { call, shell };
  }
}

async function decide(
  call: Proposal,
  shell: ShellCall | undefined,
  rules: PermissionRules,
): Promise<Judgement> {
  const own = await judge(call, shell, rules);
  const kind = shell ? "execute" : call.kind;
  const name = call.toolName === call.kind ? kind : call.toolName;
  const ruled = applyPolicy(rules.policy ?? {}, name, own, kind);
  // A rule can only make such a call harder.
  if (!own.isOutOfBounds || ruled.action === "block") return ruled;
  return ruled.risk === "critical" ? { ...own, risk: "critical" } : own;
}
