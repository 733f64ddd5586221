import { z } from "zod";

export const STAGES = [
  "thinking",
  "searching",
  "reading",
  "writing",
  "executing",
  "analyzing",
  "idle",
] as const;

/** The kind of work that an agent is doing, as a reader would name it. */
export type Stage = (typeof STAGES)[number];

const riskSchema = z.enum(["none", "low", "medium", "high", "critical"]);
export type Risk = z.infer<typeof riskSchema>;

const outcomeSchema = z.enum(["completed", "failed", "stopped", "interrupted"]);
/** How a run ended. `interrupted` means that it was cut off from outside, with work left to do. */
export type Outcome = z.infer<typeof outcomeSchema>;

const decisionSchema = z.enum(["allow", "allow_always", "deny", "expired"]);
export type Decision = z.infer<typeof decisionSchema>;

const checksSchema = z.array(
  z.union([
    z.string(),
    z.object({ name: z.string(), passed: z.boolean().optional(), detail: z.string().optional() }),
  ]),
);
/** One thing that a policy looked at before it decided. */
export type PolicyCheck = z.infer<typeof checksSchema>[number];

const policySchema = z.object({
  action: z.enum(["allow", "confirm", "block"]),
  risk: riskSchema,
  reason: z.string().optional(),
  checks: checksSchema.optional(),
});
/** What a policy decided about a tool call before it ran. */
export type PolicyDecision = z.infer<typeof policySchema>;

const errorSchema = z.union([
  z.string(),
  z.object({ message: z.string(), kind: z.string().optional() }),
]);

const planStepSchema = z.object({
  text: z.string(),
  status: z.enum(["pending", "in_progress", "completed"]),
});
export type PlanStep = z.infer<typeof planStepSchema>;

const endStatusSchema = z.enum(["success", "failed", "cancelled", "blocked"]);

const anyEvent = z.object({
  /** The sub-agent that the event belongs to. */
  agentId: z.string().optional(),
  /** Milliseconds since the run began, as a recording stores it. */
  at: z.number().nonnegative().optional(),
  meta: z.unknown().optional(),
});

/** Checks one event from outside. Unknown fields are dropped. */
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
    /** The call is not executing until it is approved or first updated. */
    pending: z.boolean().optional(),
  }),
  anyEvent.extend({
    type: z.literal("tool_execution_update"),
    callId: z.string(),
    message: z.string().optional(),
    progress: z.number().optional(),
    total: z.number().optional(),
    /** Appended to the output so far. */
    output: z.string().optional(),
    args: z.unknown().optional(),
  }),
  anyEvent.extend({
    type: z.literal("tool_execution_end"),
    callId: z.string(),
    status: endStatusSchema.optional(),
    result: z.unknown().optional(),
    error: errorSchema.optional(),
  }),
  anyEvent.extend({
    type: z.literal("approval_request"),
    callId: z.string(),
    toolName: z.string(),
    args: z.unknown().optional(),
    /** `high` if missing. */
    risk: riskSchema.optional(),
    reason: z.string().optional(),
    checks: checksSchema.optional(),
  }),
  anyEvent.extend({
    type: z.literal("approval_resolved"),
    callId: z.string(),
    decision: decisionSchema,
    by: z.string().optional(),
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
    /** Empty when nobody answered in time. */
    answer: z.string(),
  }),
  anyEvent.extend({
    type: z.literal("agent_update"),
    message: z.string().optional(),
    title: z.string().optional(),
    emoji: z.string().optional(),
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
    /** A tool's end status or a run's outcome; `success` if missing. */
    status: z.union([endStatusSchema, outcomeSchema]).optional(),
  }),
  anyEvent
    .extend({
      type: z.literal("file"),
      name: z.string(),
      mediaType: z.string(),
      /** Base64. */
      data: z.string().optional(),
      /** Shown as a link and never fetched. */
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
    /** No answer was intended, so an empty one needs no notice. */
    silent: z.boolean().optional(),
  }),
]);

/** Everything that an agent can tell of its work, as plain JSON. */
export type AgentEvent = z.infer<typeof agentEventSchema>;

/** One member of the union, such as `EventOf<"text_delta">`. */
export type EventOf<Type extends AgentEvent["type"]> = Extract<AgentEvent, { type: Type }>;
