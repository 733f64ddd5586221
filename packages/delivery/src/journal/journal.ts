import type { RunState } from "@underway/core";
import type { Address } from "../contract/address.ts";

/** A message of a run that is in the chat, or may be. */
export interface MessageRecord {
  /** The series of messages that it belongs to. Missing for one that is only to be removed. */
  readonly lane?: string;
  /** Missing if its send was under way, so that nobody knows whether it exists. */
  readonly id?: string;
  readonly nonce: string;
  /** A digest of what the platform confirmed, if that was meant to be its last content. */
  readonly digest?: string;
  readonly givenUp?: boolean;
  readonly streaming?: boolean;
}

/** What the writer knows of a run's messages. */
export interface ChatRecord {
  readonly messages: readonly MessageRecord[];
  readonly alertedAt?: number;
  /** A long answer could not be uploaded as a file, so all of it goes in messages. */
  readonly uncut?: boolean;
  /** How many sends have had an unknown outcome so far. */
  readonly unconfirmedSends: number;
  /** Nothing is left to write, or nothing that is left could ever be written. */
  readonly finished: boolean;
}

/** All that another process needs in order to finish showing a run. It is plain JSON. */
export interface RunRecord extends ChatRecord {
  readonly address: Address;
  /** The thread in `address` was still being opened. */
  readonly opening?: boolean;
  /** Without secrets, and without the bulk of tool data that is never shown. */
  readonly state: RunState;
}

/**
 * Keeps the newest record of one run. It is saved before each write to the chat, so it never knows
 * less than the reader does, and as soon as the run ends. A save that fails is logged, and holds
 * up nothing.
 */
export interface Journal {
  /** Never called again before the last call has settled, nor after the run's result. */
  save(record: RunRecord): Promise<void>;
}

/**
 * The last record of a run that was not delivered. If the run did not complete, the message that
 * says so is the asker's only word of it. A send of it whose outcome is unknown is therefore not
 * given up, as an answer's would be: the record stays unfinished, so that it is sent again.
 */
export function owingItsEnding(record: RunRecord): RunRecord {
  if (record.state.end?.outcome === "completed" || record.unconfirmedSends === 0) return record;
  const messages = record.messages.filter(({ id, lane, givenUp }) => !(givenUp && lane && !id));
  // Counted afresh, so that an attempt which is plainly refused is the last.
  return { ...record, messages, unconfirmedSends: 0, finished: false };
}
