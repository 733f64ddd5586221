import { createHash } from "node:crypto";
import type { EventOf, RunState } from "@underway/core";
import { findCall } from "@underway/core/internal";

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
          request.args ?? findCall(state, request.callId)?.entry.args,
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
