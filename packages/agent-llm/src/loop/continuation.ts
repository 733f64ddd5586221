// What a press of Continue or Ask again does to a run's progress.
import type { Continuation, EarlierCall } from "@underway/core";
import { plainCallId } from "./model-change.ts";
import { type Call, closeStep, nextCallId, type Progress } from "./progress.ts";

/** A continuation names no more calls in doubt than this, so a full list may lack some. */
const MAX_NAMED_CALLS = 20;

const LOOK_FIRST = "Find out what was done before you repeat anything.";
const CUT_OFF = `A restart cut this call off. It may have run, wholly or in part. ${LOOK_FIRST}`;
const ALSO_CUT_OFF = `A restart cut you off. These calls may have run, wholly or in part. ${LOOK_FIRST}`;
const ASKED_AGAIN = "I did not see your request for approval in time. Now go on with my request.";
const ALSO_EXPIRED = "These calls did not run for that reason, and may be asked for again:";

export function continueAfter(
  { reason, inDoubt, expired }: Continuation,
  progress: Progress,
): void {
  if (reason === "expired") askAgain(expired, progress);
  else settleDoubts(inDoubt, progress);
}

/** No call in doubt runs again unless the model, having been told, asks for it anew. */
function settleDoubts(inDoubt: readonly EarlierCall[], progress: Progress): void {
  const unfinished = progress.open?.calls.filter(({ told }) => !told) ?? [];
  const isWhole = inDoubt.length < MAX_NAMED_CALLS;
  for (const call of unfinished) {
    const { subAgent } = call;
    if (subAgent && (subAgent.canContinue === true || subAgent.onRestart === "wait") && isWhole) {
      const prefix = `${call.callId}/`;
      const own = inDoubt
        .filter(({ callId }) => callId.startsWith(prefix))
        .map((it) => ({ ...it, callId: it.callId.slice(prefix.length) }));
      const earlier = subAgent.continued?.inDoubt ?? [];
      const continued = {
        reason: "interrupted",
        inDoubt: [...earlier, ...own],
        expired: [],
      } as const;
      call.subAgent = { ...subAgent, continued };
    } else if (!isWhole || inDoubt.some((it) => isPartOf(call, it))) {
      call.subAgent = undefined;
      call.told = { type: "error-text", value: CUT_OFF };
    }
  }
  const known = progress.open?.calls ?? [];
  const others = inDoubt.filter((it) => !known.some((call) => isPartOf(call, it)));
  if (others.length > 0) progress.followUps.push([ALSO_CUT_OFF, ...others.map(lineOf)].join("\n"));
}

/** The calls that expired become a new step, so their approvals come back without a word from the model. */
function askAgain(expired: readonly EarlierCall[], progress: Progress): void {
  const earlier = [...progress.refusedCalls, ...(progress.open?.calls ?? [])];
  const others = expired.filter((it) => !earlier.some(({ callId }) => callId === it.callId));
  const calls = earlier
    .filter(({ callId }) => expired.some((it) => it.callId === callId))
    .map(({ toolName, input }): Call => {
      const callId = nextCallId(progress);
      return { callId, toolCallId: plainCallId(progress.callCount), toolName, input };
    });
  const content = calls.map(({ toolCallId, toolName, input }) => {
    return { type: "tool-call", toolCallId, toolName, input } as const;
  });
  if (calls.length > 0) {
    // The last checkpoint may still have the last step open, with all of its results.
    closeStep(progress);
    progress.open = { reply: [{ role: "assistant", content }], calls };
  }
  progress.refusedCalls = [];
  // Servers want their own signature on a step, unless the person has spoken since.
  const more = others.length > 0 ? [ALSO_EXPIRED, ...others.map(lineOf)] : [];
  progress.followUps.push([ASKED_AGAIN, ...more].join("\n"));
}

/** Whether it is that call, or one of its sub-agent's. */
function isPartOf({ callId }: Call, other: EarlierCall): boolean {
  return other.callId === callId || other.callId.startsWith(`${callId}/`);
}

function lineOf({ toolName, args }: EarlierCall): string {
  return `- ${JSON.stringify({ tool: toolName, args })}`;
}
