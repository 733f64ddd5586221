// What the loop keeps in a conversation's `state`.
import type { AgentContext, EventOf } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { z } from "zod";
import type { Run } from "./run.ts";

/** After this many refusals in a row, the cause may lie in the history. */
const REPEATED_FAILURES = 2;
/** A new conversation is no cure for these. A 500 is not among them: chat templates fail with it. */
const OUTAGE = /^HTTP 5(?!00)|overloaded/i;

type State = AgentContext["state"];

const windowsSchema = z.record(z.string(), z.number().positive()).catch({});

/** What has been learnt of one model's window. A change of `contextTokens` starts afresh. */
export class KnownWindow {
  readonly #state: State;
  readonly #key: string;
  readonly #configured: number;

  constructor(state: State, modelId: string, configured: number) {
    this.#state = state;
    this.#key = `${modelId} ${configured}`;
    this.#configured = configured;
  }

  get tokens(): number {
    return windowsSchema.parse(this.#state.llmWindows)[this.#key] ?? this.#configured;
  }

  lowerTo(tokens: number): void {
    if (tokens >= this.tokens) return;
    const known = windowsSchema.parse(this.#state.llmWindows);
    this.#state.llmWindows = { ...known, [this.#key]: tokens };
  }
}

/** Counts a run's ending, and points to `/new` if the server keeps refusing this conversation. */
export function counted(end: EventOf<"run_end">, { request, context }: Run): EventOf<"run_end"> {
  const { state } = context;
  if (end.outcome === "completed") delete state.llmFailures;
  if (end.outcome !== "failed" || request.history.length === 0) return end;
  const { kind, message, hint = end.hint } = toFailure(end.error);
  if (kind !== "provider" || hint || OUTAGE.test(message)) return end;
  const failures = (typeof state.llmFailures === "number" ? state.llmFailures : 0) + 1;
  state.llmFailures = failures;
  return failures < REPEATED_FAILURES ? end : { ...end, hint: "start_over" };
}
