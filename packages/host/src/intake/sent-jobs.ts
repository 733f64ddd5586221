import type { Logger, User } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import type { EnabledAccount } from "../config/types.ts";
import type { Job } from "../job/job.ts";
import type { JobRecord } from "../store/job-record.ts";
import { HOST_AT_WORK, SENT_JOBS, sentJobSchema } from "../store/sent-job.ts";
import type { Store } from "../store/store.ts";
import { pause, untilAborted } from "../timing/wait.ts";

const POLL_MS = 1000;
const AT_WORK_MS = 10_000;
/** Who the conversation's history says has asked. */
const SENDER: User = { id: "underway:send", name: "Scheduled job" };

interface SentJobsContext {
  readonly account: EnabledAccount;
  readonly store: Store;
  readonly openJobs: ReadonlySet<Job>;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  /** Aborts when the account begins to stop. New jobs are then left for the next host. */
  readonly signal: AbortSignal;
  /** Stores and queues a job, unless it is taken or withdrawn already. */
  readonly take: (record: JobRecord) => Promise<void>;
}

/** Takes the jobs that `send --wait` leaves in the store, until `closed` aborts. It never rejects. */
export async function takeSentJobs(context: SentJobsContext, closed: AbortSignal): Promise<void> {
  const { account, store, openJobs, scheduler, logger, signal, take } = context;
  async function poll(): Promise<void> {
    for (const { key: id, value } of await store.list(account.id, SENT_JOBS)) {
      const { data } = sentJobSchema.safeParse(value);
      if (!data || signal.aborted || closed.aborted) continue;
      const { chat, thread, extra, text } = data;
      // If the channel cannot tell, assume a group, whose limits are stricter.
      const address = { chat, thread, extra, isGroup: account.channel.isDirect?.(chat) !== true };
      await take({
        stage: "queued",
        sendId: id,
        message: { type: "message", id, address, user: SENDER, text, addressed: true },
      });
    }
    if ([...openJobs].some(({ record }) => record.sendId !== undefined)) {
      await store.write(account.id, [
        { op: "put", ...HOST_AT_WORK, value: true, keepMs: AT_WORK_MS },
      ]);
    }
  }
  while (!closed.aborted) {
    await untilAborted(poll(), closed).catch((error: unknown) => {
      logger.debug({ error }, "The jobs of send --wait could not be taken yet");
    });
    await pause(POLL_MS, scheduler, closed);
  }
}
