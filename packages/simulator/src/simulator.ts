import type { Call } from "./call.ts";
import type { Chat, User } from "./chat.ts";
import type { Fault, FaultMatch } from "./faults.ts";

/** Settings that every platform's server takes. */
export interface SimulatorOptions {
  /** The clock behind limits, lifetimes and timestamps. Defaults to `Date.now`. */
  readonly now?: () => number;
  /** How latency and delays are waited out. Defaults to a real timer. */
  readonly sleep?: (ms: number) => Promise<void>;
  /** How long every call but a poll waits before it is judged. Defaults to 0. */
  readonly latencyMs?: number;
  /** Defaults to a free port. */
  readonly port?: number;
}

/** A chat platform on 127.0.0.1, seen from the side of its users and its operator. */
export interface Simulator {
  /** The URL to give the platform's SDK. */
  readonly apiRoot: string;
  /** The first bot's token. */
  readonly token: string;
  /** Every call but polls, in order of arrival. */
  readonly calls: readonly Call[];
  /**
   * How many calls are held on purpose (latency, `delay`, `hang`) with their client still
   * waiting. Advance a virtual clock only when this equals the client's calls in flight.
   */
  readonly held: number;
  /** The direct chat between a person and the first bot. */
  dm(user?: User): Chat;
  /** A new group with every bot in it. A forum is a group that has threads. */
  group(options?: { readonly forum?: boolean }): Chat;
  /** The calls that the server refused on its own account, rate limits included. */
  refused(): Call[];
  /** Makes matching calls meet a fault. Returns a function that removes it. */
  inject(match: FaultMatch, fault: Fault): () => void;
  /** Resolves when the listening bots have taken and confirmed everything queued for them. */
  idle(): Promise<void>;
  /** Calls the listener whenever a chat, `calls` or `held` changes. Returns its remover. */
  onChange(listener: () => void): () => void;
  /** Drops every connection and frees the port. */
  close(): Promise<void>;
}
