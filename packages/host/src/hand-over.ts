import { randomUUID } from "node:crypto";
import type { Logger } from "@underway/core";
import { monotonicScheduler } from "@underway/core/internal";
import type { SchedulerLike } from "rxjs";
import {
  HOST_AT_WORK,
  reportPlace,
  SENT_JOBS,
  type SentJob,
  type SentJobEnd,
  type SentJobReport,
  settleSentJob,
} from "./store/sent-job.ts";
import type { Store } from "./store/store.ts";
import { pause } from "./timing/wait.ts";

const POLL_MS = 250;
/** Longer than a restart or a take-over usually takes. */
const TAKE_TIMEOUT_MS = 15_000;
/** How long the host, or the store, may be away once the job is taken. */
const MAX_AWAY_MS = 300_000;
const WARN_AWAY_MS = 3000;

/** The job that `handOver` gives to a host. */
export interface HandOverOptions extends SentJob {
  /** `channel/account`. */
  readonly account: string;
  /** The host's store. Open an SQLite store as a guest. */
  readonly store: Store;
  readonly logger: Logger;
  /** Ends the wait. A job that the host has taken goes on. */
  readonly signal: AbortSignal;
  /** The source of all time. Give a virtual clock in tests. */
  readonly scheduler?: SchedulerLike;
}

/**
 * What came of a job. One that is `withdrawn` was taken by no host, and never will be. If it is
 * `unknown`, the wait ended first, and the job may yet run.
 */
export type HandOverResult = SentJobEnd | { readonly outcome: "withdrawn" | "unknown" };

/**
 * Gives a job to whichever host serves the account, and waits for its run to end. The job runs at
 * most once, in the chat's own conversation. Rejects only if the job was not handed over.
 */
export async function handOver(options: HandOverOptions): Promise<HandOverResult> {
  const { account, store, logger, signal, chat, thread, extra, text } = options;
  const { scheduler = monotonicScheduler() } = options;
  const id = randomUUID();
  const withdraw = (): Promise<boolean> => store.write(account, settleSentJob(id, "withdrawn"));
  try {
    const value: SentJob = { chat, thread, extra, text };
    await store.write(account, [
      { op: "put", table: SENT_JOBS, key: id, value, keepMs: TAKE_TIMEOUT_MS },
    ]);
  } catch (error) {
    // The write may have been made after all.
    if (await withdraw().catch(() => false)) throw error;
  }

  const sentAt = scheduler.now();
  let seenAt = sentAt;
  let isTaken = false;
  let isAway = false;
  async function check(): Promise<HandOverResult | undefined> {
    const report = (await store.read(account, reportPlace(id))) as SentJobReport | undefined;
    if (report === "withdrawn") return { outcome: report };
    if (report === "taken") {
      if (!isTaken) logger.info({ account }, "The host has taken the job");
      if (!isTaken || (await store.read(account, HOST_AT_WORK))) seenAt = scheduler.now();
      isTaken = true;
    } else if (report) {
      // It lapses by itself if this fails.
      await store.write(account, [{ op: "delete", ...reportPlace(id) }]).catch(() => {});
      return report;
    } else if (!isTaken && (signal.aborted || scheduler.now() - sentAt >= TAKE_TIMEOUT_MS)) {
      return (await withdraw()) ? { outcome: "withdrawn" } : undefined;
    }
    return undefined;
  }

  for (;;) {
    const isLast = signal.aborted;
    const result = await check().catch((error: unknown) => {
      logger.debug({ error }, "The store could not be asked about the job");
    });
    if (result) return result;
    const awayMs = scheduler.now() - seenAt;
    if (isLast || awayMs >= MAX_AWAY_MS) return { outcome: "unknown" };
    const wasAway: boolean = isAway;
    isAway = isTaken && awayMs >= WARN_AWAY_MS;
    if (isAway && !wasAway) logger.warn({ account }, "The host is away; waiting for it to return");
    await pause(POLL_MS, scheduler, signal);
  }
}
