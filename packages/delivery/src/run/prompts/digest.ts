import { createHash } from "node:crypto";
import type { EventOf } from "@underway/core";
import { type RunState, toolsOf } from "@underway/core/state";

/** Stands for all that a person decides on, unmasked. What is not JSON has no digest. */
export function digestOf(
  request: EventOf<"approval_request" | "question">,
  state: RunState,
): string | undefined {
  const subject =
    request.type === "question"
      ? [request.type, request.text, request.options ?? []]
      : [
          request.type,
          request.toolName,
          request.args ?? argsOf(request.callId, state),
          request.action,
          request.risk ?? "high",
          request.scope,
          request.once === true,
        ];
  try {
    return createHash("sha256").update(JSON.stringify(subject)).digest("base64");
  } catch {
    return undefined;
  }
}

/** The call's own arguments, which a request that gives none asks about. */
function argsOf(callId: string, state: RunState): unknown {
  return toolsOf(state).findLast((call) => call.callId === callId)?.args;
}
