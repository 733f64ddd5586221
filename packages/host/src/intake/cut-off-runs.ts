// What a new connection does with the runs that an earlier one had started.
import type { Logger } from "@underway/core";
import { type Resumable, whyNotResumed } from "@underway/delivery/internal";
import type { Conversations } from "../conversation/conversations.ts";
import type { Memories } from "../conversation/memories.ts";
import { usageOf } from "../conversation/usage.ts";
import type { Deliveries } from "../job/deliveries.ts";
import type { Job } from "../job/job.ts";
import { readResumable } from "../job/stored-jobs.ts";
import type { Records } from "../store/records.ts";
import { mapInTurns, shareTurn } from "../timing/turns.ts";
import type { Admission } from "./access.ts";
import type { Arrival } from "./arrival.ts";

export interface CutOffContext {
  readonly conversations: Conversations;
  readonly deliveries: Deliveries;
  readonly memories: Memories;
  readonly records: Records;
  readonly logger: Logger;
}

/**
 * Resumes each started job's run from its checkpoint, or else finishes showing it. Resolves once
 * their buttons work. If the store fails, it rejects before anything is done.
 */
export async function takeUpRuns(
  stored: readonly Arrival[],
  context: CutOffContext,
): Promise<void> {
  const { conversations, deliveries, logger } = context;
  const started = stored.filter(({ job }) => job.record.stage === "started");
  const resumables = await mapInTurns(started, ({ job }) =>
    isCutOff(job) && job.keepsCheckpoints ? readResumable(job.record, context) : undefined,
  );
  const latest = new Map(
    started.filter(({ job }) => isCutOff(job)).map(({ job }) => [job.conversationId, job]),
  );
  for (const [index, { job, admission }] of started.entries()) {
    await shareTurn(index);
    const { conversationId: conversation, record } = job;
    const resumable = resumables[index];
    const obstacle =
      resumable && whyNotGoingOn(job, resumable, admission, latest.get(conversation) === job);
    try {
      job.recover();
      if (isCutOff(job)) await noteCutOff(job, record.continued ? undefined : resumable, context);
      if (obstacle) logger.warn({ conversation }, `A run is not resumed: ${obstacle}`);
      if (resumable && !obstacle) await conversations.resume(job, resumable);
      else deliveries.takeOver(job, resumable);
    } catch (error) {
      logger.error({ error }, "A stored message could not be taken up, and is left as it is");
      job.park();
    }
  }
}

function isCutOff({ record }: Job): boolean {
  return !record.run?.state.end && record.unconfirmedAnswer === undefined;
}

function whyNotGoingOn(
  { record }: Job,
  resumable: Resumable,
  { role }: Admission,
  isLatest: boolean,
): string | undefined {
  if (role !== "member") return "its asker is no longer let in";
  if (!isLatest) return "its conversation has had a later run";
  if (record.continued) return "it had not begun to continue";
  return whyNotResumed(resumable, record.run);
}

/**
 * Some of the run's tokens and cost were never counted, and its `context.state` is only in its
 * checkpoint. It never rejects.
 */
async function noteCutOff(
  { conversationId, record: { agent } }: Job,
  resumable: Resumable | undefined,
  { memories, records, logger }: CutOffContext,
): Promise<void> {
  if (agent === undefined) return;
  await memories
    .use(conversationId, agent, (memory) => {
      const usage = { ...usageOf(memory.value), isLowerBound: true };
      const state = resumable?.checkpoint.agentState ?? memory.value.state;
      return records.record(...memory.editor()({ usage, state }));
    })
    .catch((error: unknown) => {
      logger.warn({ conversation: conversationId, error }, "A lost run's usage is not noted yet");
    });
}
