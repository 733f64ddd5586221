import type { RunResult } from "@underway/delivery";
import type { JobRecord } from "../store/job-record.ts";
import { reportEnd, type SentJobEnd } from "../store/sent-job.ts";
import type { Change } from "../store/store.ts";
import type { JobEnding } from "./state.ts";

/** The changes that tell `send --wait` what came of its job. Any other job has none. */
export function sentJobReport(
  { sendId, unconfirmedAnswer }: JobRecord,
  result: RunResult | undefined,
  ending?: JobEnding,
): Change[] {
  if (sendId === undefined) return [];
  const { outcome, text, delivered }: SentJobEnd =
    unconfirmedAnswer === undefined
      ? (result ?? { outcome: outcomeWithoutRun(ending), text: "", delivered: false })
      : { outcome: "completed", text: unconfirmedAnswer, delivered: false };
  return [reportEnd(sendId, { outcome, text, delivered })];
}

function outcomeWithoutRun(ending: JobEnding | undefined): SentJobEnd["outcome"] {
  if (ending === "dropped") return "stopped";
  return ending === "refused" ? "refused" : "failed";
}
