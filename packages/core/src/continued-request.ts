import type { AgentRequest, Continuation, EarlierCall } from "./agent.ts";

const OPENINGS: Readonly<Record<Continuation["reason"], string>> = {
  interrupted:
    "Your work on this request was cut off, and the user has asked you to continue. Go on from where you were, and do not repeat what is done. A call that still waited for approval did not run.",
  expired:
    "You have worked on this request already, and the user is now here to decide what was left open. Do not repeat what is done.",
};
const IN_DOUBT =
  "These calls may have run, wholly or in part. Check what each did before you make it again:";
const EXPIRED =
  "These calls did not run, because nobody approved them in time. Make them again if they are still needed:";

/**
 * The request with a note that says what a press of Continue or Ask again is about, for an agent
 * that can only be told in words. The asker's text stays first, as a command must.
 */
export function continuedRequest(
  request: AgentRequest,
  continued: Continuation | undefined,
): AgentRequest {
  if (!continued) return request;
  const { reason, inDoubt, expired } = continued;
  const parts = [request.text, OPENINGS[reason], list(IN_DOUBT, inDoubt), list(EXPIRED, expired)];
  return { ...request, text: parts.filter(Boolean).join("\n\n") };
}

/** Each call is one line of JSON, so that its text cannot pass for the user's. */
function list(heading: string, calls: readonly EarlierCall[]): string {
  const lines = calls.map(({ toolName, title, args }) => JSON.stringify({ toolName, title, args }));
  return lines.length === 0 ? "" : [heading, ...lines].join("\n");
}
