import { MAX_RETRYABLE_RUNS, type Resumable } from "@underway/delivery/internal";
import { parseResumable } from "../store/checkpoint-record.ts";
import { type JobRecord, parseJobRecord } from "../store/job-record.ts";
import { readRequestFiles } from "../store/request-files.ts";
import type { Entry } from "../store/store.ts";
import type { Table } from "../store/table.ts";
import { mapInTurns } from "../timing/turns.ts";
import type { JobContext } from "./job.ts";

export interface StoredJob {
  readonly key: string;
  readonly record: JobRecord;
}

/**
 * What earlier connections of an account left in the store, oldest first: the jobs that are not
 * finished, and the finished ones whose chat shows Retry. A record that cannot be read, or that
 * belongs to another bot, is logged and left as it is.
 */
export async function readStoredJobs({
  records,
  logger,
}: JobContext): Promise<Record<"unfinished" | "retryable", StoredJob[]>> {
  const parse = ({ key, value }: Entry): StoredJob[] => {
    try {
      return [{ key, record: parseJobRecord(value) }];
    } catch (error) {
      logger.error({ job: key, error }, "A stored message cannot be read, and is left as it is");
      return [];
    }
  };
  const read = async (table: Table<JobRecord>): Promise<StoredJob[]> =>
    (await mapInTurns(await table.list(), parse)).flat();
  const [retries, jobs] = await Promise.all([read(records.retries), read(records.jobs)]);
  const isOwn = ({ record }: StoredJob): boolean => records.isOwnBot(record.bot);
  for (const { record } of jobs.filter((job) => !isOwn(job))) {
    logger.warn(
      { bot: record.bot, chat: record.message.address.chat },
      "The bot that had this account before left a message unfinished. Only its token can finish that chat",
    );
  }
  return {
    unfinished: jobs.filter(isOwn),
    retryable: retries.filter(isOwn).slice(-MAX_RETRYABLE_RUNS),
  };
}

/** The checkpoint that a record names, unless that is damaged or gone. Rejects if the store fails. */
export async function readResumable(
  { checkpoint }: JobRecord,
  { records, logger }: Pick<JobContext, "records" | "logger">,
): Promise<Resumable | undefined> {
  if (checkpoint === undefined) return undefined;
  const value = await records.checkpoints.read(checkpoint);
  let stored: Resumable;
  try {
    stored = parseResumable(value);
  } catch (error) {
    logger.error({ checkpoint, error }, "A run's checkpoint cannot be read");
    return undefined;
  }
  const request = await readRequestFiles(stored.request, records.files);
  if (!request) logger.error({ checkpoint }, "A run's checkpoint has lost a file of its request");
  return request && { ...stored, request };
}
