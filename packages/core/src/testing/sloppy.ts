import fc from "fast-check";
import type { AgentEvent } from "../events.ts";

const oneOf = fc.constantFrom;
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const id = oneOf("a", "b", "c");
const text = oneOf("", " ", "\n\n", "ha", "Good morning", "👩‍👩‍👧 שלום");
const status = maybe(oneOf("success", "failed", "cancelled", "blocked"));
const args = maybe(fc.jsonValue({ maxDepth: 1 }));
const toolName = oneOf("grep", "bash", "mystery");

const event = (type: string, fields: Record<string, fc.Arbitrary<unknown>> = {}) =>
  fc.record({
    type: fc.constant(type),
    agentId: oneOf(undefined, undefined, undefined, "a", "b"),
    ...fields,
  }) as fc.Arbitrary<AgentEvent>;

/** Events and pauses in no sensible order, over so few ids that they collide. */
export const sloppyStory = fc.array(
  fc.oneof(
    oneOf(10, 2000, 31_000),
    event("run_start"),
    event("no_such_type"),
    event("text_delta", { text, segment: maybe(id) }),
    event("text_replace", { text, segment: maybe(id) }),
    event("thinking_delta", { text }),
    event("tool_execution_start", { callId: id, pending: fc.boolean(), args, toolName }),
    event("tool_execution_start", { callId: oneOf("q"), toolName: oneOf("quiet") }),
    event("tool_execution_update", {
      callId: id,
      output: text,
      progress: fc.integer(),
      total: fc.integer(),
    }),
    event("tool_execution_end", { callId: id, status, error: maybe(text) }),
    event("approval_request", { callId: id, toolName, args }),
    event("approval_resolved", { callId: id, decision: oneOf("allow", "deny", "expired") }),
    event("question", { questionId: id, text }),
    event("question_answered", { questionId: id, answer: text }),
    event("agent_update", { message: maybe(text), title: maybe(text) }),
    event("plan_update", {
      steps: fc.array(fc.record({ text, status: oneOf("pending", "completed") }), { maxLength: 1 }),
    }),
    event("subagent_start", { agentId: id, name: text, parentId: maybe(id), callId: maybe(id) }),
    event("subagent_end", { agentId: id, status }),
    event("file", { name: id, mediaType: id, data: id }),
    event("usage", { inputTokens: fc.nat() }),
    event("run_end", { outcome: oneOf("completed", "failed", "stopped", "interrupted") }),
  ),
  { maxLength: 30, size: "max" },
);
