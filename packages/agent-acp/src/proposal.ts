import type { Risk } from "@underway/core";
import type { Diff } from "./updates.ts";

/** Codex's records of a request, which say nothing of what would run. */
export const BOOKKEEPING_KEYS = [
  "call_id",
  "approval_id",
  "turn_id",
  "started_at_ms",
  "parsed_cmd",
  "available_decisions",
  "proposed_execpolicy_amendment",
];

/** What the protocol says of a call besides its arguments. */
export type Note = "path" | "diff" | "action" | "details";

/** A call that waits for permission. */
export interface Proposal {
  readonly callId: string;
  readonly toolName: string;
  readonly kind: string;
  readonly risk: Risk;
  /** The whole action, for its approval: the agent's own arguments, and then the notes. */
  readonly args: Readonly<Record<string, unknown>>;
  /** Which of `args` are notes, by name. */
  readonly notes: ReadonlyMap<string, Note>;
  readonly title?: string;
  readonly text: string;
  readonly diffs: readonly Diff[];
  /** Each set of arguments that the agent has given it, oldest first. */
  readonly inputs: readonly Readonly<Record<string, unknown>>[];
  /** Every path that its locations and diffs have named. */
  readonly paths: readonly string[];
}
