import type { Fate } from "@underway/delivery";
import type { HostedRun, Resumable } from "@underway/delivery/internal";

/** Why a job is over. Each `Fate` is a message that got no run. */
export type JobEnding =
  | Fate
  /** It was one part of a request, and another job now holds all the parts. */
  | "merged"
  /** Its run's chat is final, or can never be. */
  | "shown"
  /** Its run's chat is final, and has a Retry, Continue, Ask again or Show again button that must go on working. */
  | "retryable";

/** Where a job is in its life. `docs/architecture.md` draws the moves between these. */
export type JobState =
  /** Heard, and not in the store. */
  | { readonly name: "new" }
  /** Stored, and not yet known to be a command, an answer or a request. */
  | { readonly name: "received" }
  /** Being passed to an agent that is at work, as an answer or as steering. */
  | { readonly name: "offered" }
  /** Waiting for its conversation, or for a free place under a limit on runs. */
  | { readonly name: "queued" }
  /** Its start is being stored. The agent has not been called. */
  | { readonly name: "starting" }
  /** An earlier connection left its run at a checkpoint, and the run is being restored from that. */
  | { readonly name: "resuming"; readonly resumable: Resumable; readonly onLeave: () => void }
  | { readonly name: "running"; readonly run: HostedRun }
  /** The agent is done, and the chat is being written. */
  | { readonly name: "delivering" }
  /** The chat could not be finished, and will be tried again. */
  | { readonly name: "owed" }
  /** Left in the store for the next connection. This one is done with it. */
  | { readonly name: "parked" }
  | { readonly name: "finished"; readonly ending: JobEnding };
