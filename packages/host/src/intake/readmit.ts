import type { Conversations } from "../conversation/conversations.ts";
import type { Job } from "../job/job.ts";
import { type AccessContext, admitJob } from "./access.ts";

interface ReadmitContext extends AccessContext {
  readonly openJobs: ReadonlySet<Job>;
  readonly conversations: Conversations;
}

/**
 * Holds the open jobs to the config as it is now. Each gets its present approvers, and those of
 * somebody who may no longer ask are dropped or stopped. It never rejects.
 */
export async function readmit(context: ReadmitContext): Promise<void> {
  const { openJobs, conversations, logger } = context;
  const review = async (job: Job): Promise<Job[]> => {
    const { role, approvers } = await admitJob(job.record, context);
    // A paired person whom the store cannot vouch for now goes on deciding for themselves.
    if (role !== "unknown" || approvers.length > 0) job.approvers = approvers;
    return role === "stranger" || role === "approver" ? [job] : [];
  };
  for (const job of (await Promise.all(Array.from(openJobs, review))).flat()) {
    if (!job.isWaiting && !job.run && job.state.name !== "received") continue;
    const fields = { user: job.message.user.id, conversation: job.conversationId };
    logger.info(fields, "Stopped a request of somebody who is no longer let in");
    if (job.state.name === "received") void job.finish("dropped");
    else if (conversations.of(job).drop((it) => it === job) === 0) job.stop();
  }
}
