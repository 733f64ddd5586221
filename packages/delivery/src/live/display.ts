import type { Agent, Line, Settings } from "@underway/core";
import type { Address } from "../contract/address.ts";
import type { InboundMessage, InboundPress, InboundStop } from "../contract/inbound.ts";
import type { RunRecord, Journal } from "../journal/journal.ts";
import type { RunController } from "../run/run.ts";
import type { Delivery } from "../writer/writer.ts";

/** A run, and where and how it is to be shown. */
export interface Showing {
  readonly run: RunController;
  readonly address: Address;
  readonly settings: Settings;
  /** Whether a press would be heard. */
  readonly buttons: boolean;
  readonly journal?: Journal;
  readonly onWrite?: () => void;
  /** What an earlier process had written of this run. */
  readonly earlier?: RunRecord;
}

/** What `Live` needs of either kind of output: a chat's transport, or a presenter. */
export interface Display {
  /** The settings, less what this output cannot do. */
  adapt(settings: Settings): Settings;
  /** The agent, given what `message` only refers to. */
  gathering(agent: Agent, message: InboundMessage, settings: Settings): Agent;
  /** Never rejects. */
  show(showing: Showing): Promise<Delivery>;
  /** Never rejects. */
  say(address: Address, lines: readonly Line[]): Promise<boolean>;
  handle(inbound: InboundPress | InboundStop): void;
  /** Resolves once `pending` has and all is shown. After `graceMs`, what is left is given up. */
  drain(pending: Promise<unknown>, graceMs: number): Promise<void>;
}
