import type { Agent, Logger } from "@underway/core";
import type { Secrets, TranscriptionOptions } from "@underway/delivery";
import type { SchedulerLike } from "rxjs";
import type { RunLimit } from "../conversation/run-limit.ts";
import type { ResultListener } from "../job/deliveries.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { Store } from "../store/store.ts";
import type { Telemetry } from "../telemetry/telemetry.ts";

/** What all the accounts of one host share. */
export interface HostContext {
  /** By name, each with its limit on runs across all accounts. */
  readonly agents: ReadonlyMap<
    string,
    { readonly agent: Agent; readonly limit: RunLimit; readonly sharesFolder?: boolean }
  >;
  readonly store: Store;
  /** The same store, if the host takes the jobs that `send --wait` leaves there. */
  readonly sentJobStore: Store | undefined;
  /** As they are now, since a reload may add to them. */
  readonly secrets: () => Secrets;
  readonly logger: Logger;
  /** Monotonic. A time that is stored is read with `fromDate`. */
  readonly scheduler: SchedulerLike;
  /** How long the runs at work may go on once their account stops. */
  readonly graceMs: number;
  readonly transcription: TranscriptionOptions | undefined;
  readonly recorder: Recorder | undefined;
  readonly telemetry: Telemetry | undefined;
  readonly onResult: ResultListener | undefined;
}
