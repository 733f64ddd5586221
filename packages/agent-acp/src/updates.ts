import { z } from "zod";
import { checked } from "./errors.ts";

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
      mimeType: z.string().nullish(),
    }),
    z.object({
      type: z.literal("resource"),
      resource: z.object({
        uri: z.string(),
        mimeType: z.string().nullish(),
        text: z.string().nullish(),
        blob: z.string().nullish(),
      }),
    }),
  ]),
);
export type Block = NonNullable<z.infer<typeof blockSchema>>;

const diffSchema = z.object({
  type: z.literal("diff"),
  path: z.string(),
  oldText: z.string().nullish(),
  newText: z.string(),
});
export type Diff = z.infer<typeof diffSchema>;

const toolContentSchema = openUnion(
  ["diff", "content"],
  z.union([diffSchema, z.object({ type: z.literal("content"), content: blockSchema })]),
);

export const toolUpdateSchema = z.object({
  toolCallId: z.string(),
  title: z.string().nullish(),
  name: z.string().nullish(),
  kind: z.string().nullish(),
  status: z.string().nullish(),
  content: z.array(toolContentSchema).nullish(),
  locations: z.array(z.object({ path: z.string() })).nullish(),
  rawInput: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
});
export type ToolUpdate = z.infer<typeof toolUpdateSchema>;

const stepStatusSchema = z.enum(["pending", "in_progress", "completed"]).catch("pending");

const updateSchema = z.discriminatedUnion("sessionUpdate", [
  z.object({
    sessionUpdate: z.literal(["agent_message_chunk", "agent_thought_chunk"]),
    content: blockSchema,
    messageId: z.string().nullish(),
  }),
  toolUpdateSchema.extend({ sessionUpdate: z.literal(["tool_call", "tool_call_update"]) }),
  z.object({
    sessionUpdate: z.literal(["plan"]),
    entries: z.array(z.object({ content: z.string(), status: stepStatusSchema })),
  }),
  z.object({
    sessionUpdate: z.literal(["usage_update"]),
    cost: z
      .object({ amount: z.number().nonnegative(), currency: z.string() })
      .nullish()
      .catch(null),
  }),
  z.object({ sessionUpdate: z.literal(["notice"]), title: z.string() }),
]);
export type Update = z.infer<typeof updateSchema>;

const SHOWN = new Set<string>(
  updateSchema.options.flatMap(({ shape }) => [...shape.sessionUpdate.values]),
);

/** What an editor would use, and a chat has no place for. */
const UNSHOWN = new Set([
  "user_message_chunk",
  "available_commands_update",
  "current_mode_update",
  "config_option_update",
  "session_info_update",
  "compaction_update",
  "compaction_summary_chunk",
]);

const notificationSchema = z.object({
  sessionId: z.string(),
  update: z.looseObject({ sessionUpdate: z.string() }),
});

/** Reads the params of `session/update`. Throws if something that we would show is malformed. */
export function readUpdate(params: unknown, sessionId: string): Update | "unshown" | "unknown" {
  const notification = checked(notificationSchema, params, "update");
  const kind = notification.update.sessionUpdate;
  if (notification.sessionId !== sessionId) return "unknown";
  if (SHOWN.has(kind)) return checked(updateSchema, notification.update, kind);
  return UNSHOWN.has(kind) ? "unshown" : "unknown";
}
