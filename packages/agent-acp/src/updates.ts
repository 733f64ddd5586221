import type { PlanStep } from "@underway/core";
import { z } from "zod";
import { checked } from "./errors.ts";
import { listOf, optional } from "./lenient.ts";

/** One of several shapes, or `undefined` for a `type` that a later protocol has added. */
function openUnion<Value>(
  types: readonly string[],
  known: z.ZodType<Value>,
): z.ZodType<Value | undefined> {
  const later = z.object({ type: z.string().refine((type) => !types.includes(type)) });
  return z.union([known, later.transform(() => undefined)]);
}

const blockSchema = openUnion(
  ["text", "image", "audio", "resource_link", "resource"],
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal(["image", "audio"]), data: z.string(), mimeType: z.string() }),
    z.object({
      type: z.literal("resource_link"),
      name: z.string(),
      uri: z.string(),
      mimeType: optional(z.string()),
    }),
    z.object({
      type: z.literal("resource"),
      resource: z.object({
        uri: z.string(),
        mimeType: optional(z.string()),
        text: optional(z.string()),
        blob: optional(z.string()),
      }),
    }),
  ]),
);
export type Block = NonNullable<z.infer<typeof blockSchema>>;

const diffSchema = z.object({
  type: z.literal("diff"),
  path: z.string(),
  oldText: optional(z.string()),
  newText: z.string(),
});
export type Diff = z.infer<typeof diffSchema>;

const toolContentSchema = z.union([
  diffSchema,
  z.object({ type: z.literal("content"), content: blockSchema }),
]);

export const toolUpdateSchema = z.object({
  toolCallId: z.string(),
  title: optional(z.string()),
  name: optional(z.string()),
  kind: optional(z.string()),
  status: optional(z.string()),
  content: optional(listOf(toolContentSchema)),
  locations: optional(listOf(z.object({ path: z.string() }))),
  rawInput: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
  _meta: z.unknown().optional(),
});
export type ToolUpdate = z.infer<typeof toolUpdateSchema>;

export const stepSchema = z
  .object({
    content: z.string(),
    status: z.enum(["pending", "in_progress", "completed"]).catch("pending"),
  })
  .transform(({ content, status }): PlanStep => ({ text: content, status }));
const stepsSchema = listOf(stepSchema).catch([]);

const planSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("items"), planId: z.string(), entries: stepsSchema }),
  z.object({ type: z.literal("markdown"), planId: z.string(), content: z.string() }),
]);
export type PlanContent = z.infer<typeof planSchema>;

const tokens = z.number().nonnegative().optional();
export const usageSchema = z.object({ inputTokens: tokens, outputTokens: tokens });

const updateSchema = z.discriminatedUnion("sessionUpdate", [
  z.object({
    sessionUpdate: z.literal(["agent_message_chunk", "agent_thought_chunk"]),
    content: blockSchema,
    messageId: optional(z.string()),
    /** Qwen Code reports each model call's tokens here. */
    _meta: optional(z.object({ usage: usageSchema })),
  }),
  toolUpdateSchema.extend({ sessionUpdate: z.literal(["tool_call", "tool_call_update"]) }),
  z.object({ sessionUpdate: z.literal(["plan"]), entries: stepsSchema }),
  z.object({
    sessionUpdate: z.literal(["plan_update"]),
    plan: openUnion(["items", "markdown"], planSchema),
  }),
  z.object({ sessionUpdate: z.literal(["plan_removed"]), planId: z.string() }),
  z.object({
    sessionUpdate: z.literal(["usage_update"]),
    cost: optional(z.object({ amount: z.number().nonnegative(), currency: z.string() })),
  }),
  z.object({
    sessionUpdate: z.literal(["notice"]),
    title: z.string(),
    description: optional(z.string()),
    severity: optional(z.string()),
  }),
  z.object({
    sessionUpdate: z.literal(["subagent_update"]),
    sessionId: z.string(),
    title: optional(z.string()),
    description: optional(z.string()),
    state: optional(z.object({ state: z.string(), stopReason: optional(z.string()) })),
  }),
]);
export type Update = z.infer<typeof updateSchema>;

const SHOWN = new Set<string>(
  updateSchema.options.flatMap(({ shape }) => [...shape.sessionUpdate.values]),
);

/** What a run does not show. */
const UNSHOWN = new Set([
  "user_message_chunk",
  "available_commands_update",
  "current_mode_update",
  "config_option_update",
  "session_info_update",
  "compaction_update",
  "compaction_summary_chunk",
  "session_message",
  "session_message_chunk",
]);

/** The params of `session/update`. */
export const notificationSchema = z.object({
  sessionId: z.string(),
  update: z.looseObject({ sessionUpdate: z.string() }),
});
export type Notification = z.infer<typeof notificationSchema>;

/** Throws if something that we would show is malformed. */
export function readUpdate({ update }: Notification): Update | "unshown" | "unknown" {
  const kind = update.sessionUpdate;
  if (SHOWN.has(kind)) return checked(updateSchema, update, kind);
  return UNSHOWN.has(kind) ? "unshown" : "unknown";
}
