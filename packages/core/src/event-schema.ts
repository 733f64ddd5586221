import { z } from "zod";
import { type AgentEvent, STAGES } from "./events.ts";
import { HINTS } from "./failure.ts";
import type { SameFields } from "./same-fields.ts";

const riskSchema = z.enum(["none", "low", "medium", "high", "critical"]);

const outcomeSchema = z.enum(["completed", "failed", "stopped", "interrupted"]);

const decisionSchema = z.enum(["allow", "allow_always", "deny", "expired"]);

const checksSchema = z.array(
  z.union([
    z.string(),
    z.object({ name: z.string(), passed: z.boolean().optional(), detail: z.string().optional() }),
  ]),
);

const policySchema = z.object({
  action: z.enum(["allow", "confirm", "block"]),
  risk: riskSchema,
  reason: z.string().optional(),
  checks: checksSchema.optional(),
});

const hintSchema = z.enum(HINTS).optional().catch(undefined);

const errorSchema = z.union([
  z.string(),
  z.object({ message: z.string(), kind: z.string().optional(), hint: hintSchema }),
]);

const planStepSchema = z.object({
  text: z.string(),
  status: z.enum(["pending", "in_progress", "completed"]),
});

const fileChangeSchema = z.object({ path: z.string(), diff: z.string().optional() });

const approvalActionSchema = z.object({
  command: z.string().optional(),
  folder: z.string().optional(),
  changes: z.array(fileChangeSchema).optional(),
  detailsOnly: z.array(z.string()).optional(),
});

const endStatusSchema = z.enum(["success", "failed", "cancelled", "blocked"]);

const anyEvent = z.object({
  agentId: z.string().optional(),
  at: z.number().nonnegative().optional(),
  meta: z.unknown().optional(),
});

/**
 * Checks one event that came from outside, such as a line of JSON, and drops unknown fields. An
 * agent's own events are checked for it.
 */
export const agentEventSchema = z.discriminatedUnion("type", [
  anyEvent.extend({ type: z.literal("run_start"), runId: z.string().optional() }),
  anyEvent.extend({
    type: z.literal("text_delta"),
    text: z.string(),
    segment: z.string().optional(),
  }),
  anyEvent.extend({
    type: z.literal("text_replace"),
    text: z.string(),
    segment: z.string().optional(),
  }),
  anyEvent.extend({ type: z.literal("thinking_delta"), text: z.string() }),
  anyEvent.extend({
    type: z.literal("tool_execution_start"),
    callId: z.string(),
    toolName: z.string(),
    args: z.unknown().optional(),
    title: z.string().optional(),
    stage: z.enum(STAGES).optional().catch(undefined),
    policy: policySchema.optional(),
    pending: z.boolean().optional(),
    repeatable: z.boolean().optional().catch(undefined),
  }),
  anyEvent.extend({
    type: z.literal("tool_execution_update"),
    callId: z.string(),
    message: z.string().optional(),
    progress: z.number().optional(),
    total: z.number().optional(),
    output: z.string().optional(),
    args: z.unknown().optional(),
  }),
  anyEvent.extend({
    type: z.literal("tool_execution_end"),
    callId: z.string(),
    status: endStatusSchema.optional(),
    result: z.unknown().optional(),
    error: errorSchema.optional(),
    // A program may already use these names for something else, which must not fail its run.
    changes: z.array(fileChangeSchema).optional().catch(undefined),
    command: z.string().optional().catch(undefined),
  }),
  anyEvent.extend({
    type: z.literal("approval_request"),
    callId: z.string(),
    toolName: z.string(),
    args: z.unknown().optional(),
    action: approvalActionSchema.optional(),
    risk: riskSchema.optional(),
    reason: z.string().optional(),
    checks: checksSchema.optional(),
    scope: z.object({ folder: z.string(), command: z.string().optional() }).optional(),
    once: z.boolean().optional(),
  }),
  anyEvent.extend({
    type: z.literal("approval_resolved"),
    callId: z.string(),
    decision: decisionSchema,
    by: z.string().optional(),
    feedback: z.string().optional(),
  }),
  anyEvent.extend({
    type: z.literal("question"),
    questionId: z.string(),
    text: z.string(),
    options: z.array(z.string()).optional(),
  }),
  anyEvent.extend({
    type: z.literal("question_answered"),
    questionId: z.string(),
    answer: z.string(),
  }),
  anyEvent.extend({
    type: z.literal("agent_update"),
    message: z.string().optional(),
    title: z.string().optional(),
    emoji: z.string().optional(),
    retryInMs: z.number().nonnegative().optional(),
  }),
  anyEvent.extend({ type: z.literal("plan_update"), steps: z.array(planStepSchema) }),
  anyEvent.extend({
    type: z.literal("subagent_start"),
    agentId: z.string(),
    name: z.string(),
    parentId: z.string().optional(),
    callId: z.string().optional(),
  }),
  anyEvent.extend({
    type: z.literal("subagent_end"),
    agentId: z.string(),
    status: z.union([endStatusSchema, outcomeSchema]).optional(),
  }),
  anyEvent
    .extend({
      type: z.literal("file"),
      name: z.string(),
      mediaType: z.string(),
      data: z.string().optional(),
      url: z.string().optional(),
    })
    .refine((file) => file.data !== undefined || file.url !== undefined, "needs data or url"),
  anyEvent.extend({
    type: z.literal("usage"),
    inputTokens: z.number().nonnegative().optional(),
    outputTokens: z.number().nonnegative().optional(),
    costUsd: z.number().nonnegative().optional(),
  }),
  anyEvent.extend({
    type: z.literal("run_end"),
    outcome: outcomeSchema,
    error: errorSchema.optional(),
    silent: z.boolean().optional(),
    hint: hintSchema,
  }),
]);

true satisfies SameFields<z.infer<typeof agentEventSchema>, AgentEvent>;
