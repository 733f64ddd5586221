import { fill, formatDuration, fromDate } from "@underway/core/internal";
import { isOpenPrompt } from "@underway/core/state";
import type { SchedulerLike } from "rxjs";
import type { Job } from "../job/job.ts";
import type { RunLimit } from "./run-limit.ts";

/**
 * Says what the oldest of the runs that fill a limit is doing, and for how long it has run. That
 * run is in another conversation, so nothing of its chat, its asker or its work is named.
 */
export function whatHoldsUp(
  job: Job,
  limit: RunLimit,
  scheduler: SchedulerLike,
): string | undefined {
  const { strings } = job.settings;
  const state = limit.holders.find(({ run }) => run)?.run?.snapshot();
  if (!state) return undefined;
  const prompt = state.entries.find(isOpenPrompt);
  const waits =
    prompt?.kind === "approval" ? strings.otherRunAwaitsApproval : strings.otherRunAwaitsAnswer;
  const duration = formatDuration(fromDate(scheduler).now() - state.startedAt, strings);
  return fill(prompt ? waits : strings.otherRunWorks, { duration });
}
