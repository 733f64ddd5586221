// What a new connection does with the jobs that earlier ones left in the store.
import type { Notices } from "../conversation/notices.ts";
import { readStoredJobs } from "../job/stored-jobs.ts";
import { mapInTurns, shareTurn } from "../timing/turns.ts";
import { type Arrival, type ArrivalContext, arrive } from "./arrival.ts";
import { type CutOffContext, takeUpRuns } from "./cut-off-runs.ts";

export interface RecoveryContext extends ArrivalContext, CutOffContext {
  readonly notices: Notices;
}

/**
 * Takes up every stored job, and rejects if the store fails.
 *
 * @param route Takes a message that no agent has heard, as if it had just come.
 */
export async function recoverJobs(
  context: RecoveryContext,
  route: (arrival: Arrival) => Promise<void>,
): Promise<void> {
  const { deliveries, notices, logger } = context;
  const { retryable, unfinished } = await readStoredJobs(context);
  if (unfinished.length > 0)
    logger.info({ count: unfinished.length }, "Taking up unfinished messages");
  const arrivals = await mapInTurns([...retryable, ...unfinished], async ({ record, key }) => {
    const arrival = await arrive(record, { storedKey: key }, context);
    await arrival.job.storage.loadFiles();
    return arrival;
  });
  if (arrivals.some(({ admission }) => admission.role === "unknown")) {
    throw new Error("Who is paired could not be read.");
  }

  async function takeUpMessage(arrival: Arrival): Promise<void> {
    const { job } = arrival;
    if (job.record.stage === "started") return;
    job.recover();
    if (job.record.stage !== "offered") return route(arrival);
    notices.tell(job, "maybeUnheard", {}, () => void job.finish("handled"));
  }

  // First, so that the jobs which were waiting stay behind them.
  await takeUpRuns(arrivals.slice(retryable.length), context);
  for (const [index, arrival] of arrivals.entries()) {
    await shareTurn(index);
    try {
      if (index < retryable.length) deliveries.restoreButton(arrival.job);
      else await takeUpMessage(arrival);
    } catch (error) {
      logger.error({ error }, "A stored message could not be taken up, and is left as it is");
      arrival.job.park();
    }
  }
}
