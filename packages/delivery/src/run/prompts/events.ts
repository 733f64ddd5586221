// The events that open and settle a prompt.
import { type Decision, type EventOf, isAllowed, type User } from "@underway/core";
import type { Approval, Question } from "@underway/core/state";

export type PromptRequest = EventOf<"approval_request" | "question">;
export type PromptReply = EventOf<"approval_resolved" | "question_answered">;

/** How a reply names whoever decided. */
export function nameOf({ id, name }: User): string {
  return name ?? id;
}

export function allows(reply: PromptReply): boolean {
  return reply.type === "approval_resolved" && isAllowed(reply.decision);
}

/** The reply that allows nothing and answers nothing. */
export function refusalOf(
  prompt: PromptRequest | PromptReply | Approval | Question,
  decision: Decision = "deny",
): PromptReply {
  return "callId" in prompt
    ? { type: "approval_resolved", callId: prompt.callId, decision }
    : { type: "question_answered", questionId: prompt.questionId, answer: "" };
}

/** What the agent is to hear of a prompt, or `undefined` while it is open. */
export function replyTo(prompt: Approval | Question): PromptReply | undefined {
  if (prompt.kind === "question") {
    const { questionId, answer } = prompt;
    return answer === undefined ? undefined : { type: "question_answered", questionId, answer };
  }
  const { callId, decision, by, feedback } = prompt;
  if (decision === "withdrawn") return refusalOf(prompt);
  return decision && { type: "approval_resolved", callId, decision, by, feedback };
}
