import {
  type AgentContext,
  type AgentEvent,
  agentEventSchema,
  type AgentRequest,
  type Json,
} from "@underway/core";
import { z } from "zod";

/** These hold the agent's own data, in which `null` is a value. */
const OPAQUE_FIELDS = new Set(["args", "result", "meta", "value"]);
/** The deepest field of any event is `policy.checks[0].detail`. */
const EVENT_DEPTH = 4;

/** The lines that are no events. Each stands for the member of the context that has its name. */
const controlSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("checkpoint"),
    value: z.custom<Json>((value) => value !== undefined, "A checkpoint needs a value"),
    onRestart: z.enum(["resume", "reattach", "wait"]).optional(),
    canContinue: z.boolean().optional(),
  }),
  z.object({ type: z.literal("flush") }),
]);
const controlTypeSchema = z.object({ type: z.enum(["checkpoint", "flush"]) });

export type Control = z.output<typeof controlSchema>;

export function requestLine(
  request: AgentRequest,
  { resumed, continued }: Pick<AgentContext, "resumed" | "continued">,
): string {
  const { text, conversationId, user, history, replyTo, quoted, threadGap } = request;
  const attachments = request.attachments.length > 0 ? request.attachments : undefined;
  const context = { attachments, replyTo, quoted, threadGap, resumed, continued };
  return toLine({ type: "request", text, conversationId, user, history, ...context });
}

export function toLine(message: object): string {
  return `${JSON.stringify(message)}\n`;
}

/** What a line says, or why it cannot be read. */
export function parseLine(line: string): { message: AgentEvent | Control } | { fault: string } {
  if (!line.trimStart().startsWith("{")) return { fault: "not a JSON object" };
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return { fault: "not valid JSON" };
  }
  const schema = controlTypeSchema.safeParse(json).success ? controlSchema : agentEventSchema;
  const { data, error } = schema.safeParse(withoutNulls(json, EVENT_DEPTH));
  if (data) return { message: data };
  const [issue] = error.issues;
  return { fault: `${issue?.path.join(".") || "event"}: ${issue?.message}` };
}

/** Python and Go write a field that has no value as `null`. */
function withoutNulls(value: unknown, depth: number): unknown {
  if (depth === 0 || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth - 1));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, field]) => field !== null)
      .map(([key, field]) => [
        key,
        OPAQUE_FIELDS.has(key) ? field : withoutNulls(field, depth - 1),
      ]),
  );
}
