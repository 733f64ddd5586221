import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "@underway/core";

const CHECK_MS = 60_000;

/** Makes no checkpoint, so a restart marks its run as interrupted and offers Retry. */
const check: Agent = async function* (_request, { signal }) {
  yield { type: "tool_execution_start", callId: "check", toolName: "run_checks" };
  await sleep(CHECK_MS, undefined, { signal });
  yield { type: "tool_execution_end", callId: "check" };
  yield { type: "text_delta", text: "The checks have passed." };
};

/** Makes a checkpoint, so after a restart it is called again, and joins the approval that is open. */
const release: Agent = async function* ({ text: version }, context) {
  await context.checkpoint?.("asking");
  const call = { callId: "release", toolName: "release", args: { version }, risk: "low" } as const;
  yield { type: "tool_execution_start", ...call, pending: true };
  if (!(await context.confirm(call))) return;
  yield { type: "tool_execution_end", callId: call.callId };
  yield { type: "text_delta", text: `Released ${version}.` };
};

/** It only pretends to check and to release. */
export const agent: Agent = (request, context) =>
  (request.text.toLowerCase() === "check" ? check : release)(request, context);
