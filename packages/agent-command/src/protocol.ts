import { type AgentEvent, agentEventSchema, type AgentRequest } from "@underway/core";

/** These hold the agent's own data, in which `null` is a value. */
const OPAQUE_FIELDS = new Set(["args", "result", "meta"]);
/** The deepest field of any event is `policy.checks[0].detail`. */
const EVENT_DEPTH = 4;

export function requestLine(request: AgentRequest): string {
  const { text, conversationId, user, history, replyTo, quoted, threadGap } = request;
  const attachments = request.attachments.length > 0 ? request.attachments : undefined;
  const context = { attachments, replyTo, quoted, threadGap };
  return toLine({ type: "request", text, conversationId, user, history, ...context });
}

export function toLine(message: object): string {
  return `${JSON.stringify(message)}\n`;
}

/** The event on a line, or why the line is not one. */
export function parseLine(line: string): { event: AgentEvent } | { fault: string } {
  if (!line.trimStart().startsWith("{")) return { fault: "not a JSON object" };
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return { fault: "not valid JSON" };
  }
  const { data, error } = agentEventSchema.safeParse(withoutNulls(json, EVENT_DEPTH));
  if (data) return { event: data };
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
