// The records through which `send --wait` and a host talk. They are ordinary tables of the account.
import type { Outcome } from "@underway/core";
import { z } from "zod";
import { KEEP_JOBS_MS } from "./records.ts";
import type { Change, Place } from "./store.ts";

/** The jobs that wait for a host, by id. */
export const SENT_JOBS = "sentJobs";
const REPORTS = "sentJobReports";

/** A host keeps this record from lapsing while it has a sent job of the account. */
export const HOST_AT_WORK: Place = { table: "sentJobHosts", key: "atWork" };

export const sentJobSchema = z.object({
  chat: z.string().min(1),
  thread: z.string().optional(),
  extra: z.record(z.string(), z.string()).optional(),
  text: z.string(),
});
export type SentJob = z.output<typeof sentJobSchema>;

/** How a sent job ended. One that is `refused` never reached its agent. */
export interface SentJobEnd {
  readonly outcome: Outcome | "refused";
  /** The answer as Markdown, without secrets. */
  readonly text: string;
  /** Whether the chat has the whole answer. */
  readonly delivered: boolean;
}

export type SentJobReport = "withdrawn" | "taken" | SentJobEnd;

export function reportPlace(id: string): Place {
  return { table: REPORTS, key: id };
}

/** One write, which only the first to try can make: the host that takes a job, or its sender. */
export function settleSentJob(id: string, value: "taken" | "withdrawn"): Change[] {
  return [
    { op: "insert", ...reportPlace(id), value, keepMs: KEEP_JOBS_MS },
    { op: "delete", table: SENT_JOBS, key: id },
  ];
}

export function reportEnd(id: string, value: SentJobEnd): Change {
  return { op: "put", ...reportPlace(id), value, keepMs: KEEP_JOBS_MS };
}
