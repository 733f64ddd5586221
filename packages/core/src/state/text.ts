import type { EventOf } from "../events.ts";
import { append, findSegment, replace } from "./entries.ts";
import type { RunState } from "./state.ts";

/** Reasoning is never shown in full, so only this much of each stretch is kept. */
const MAX_REASONING_CHARS = 20_000;

export function writeText(
  state: RunState,
  { type, text, segment }: EventOf<"text_delta" | "text_replace">,
): RunState {
  const index = segment === undefined ? state.openPassage : findSegment(state, segment);
  const passage = index === undefined ? undefined : state.entries[index];
  if (index === undefined || passage?.kind !== "text") {
    return { ...append(state, { kind: "text", segment, text }), openPassage: state.entries.length };
  }
  const written = type === "text_delta" ? passage.text + text : text;
  const next = replace(state, index, { kind: "text", segment: passage.segment, text: written });
  // Correcting an earlier segment does not make it the open passage again.
  const opens = type === "text_delta" && index !== state.openPassage;
  return opens ? { ...next, openPassage: index } : next;
}

export function writeReasoning(state: RunState, text: string, now: number): RunState {
  const thinking = state.reasoningSince === undefined ? { ...state, reasoningSince: now } : state;
  const last = state.entries.at(-1);
  const earlier = last?.kind === "reasoning" ? last.text : undefined;
  const added = text.slice(0, Math.max(0, MAX_REASONING_CHARS - (earlier?.length ?? 0)));
  if (earlier === undefined) return append(thinking, { kind: "reasoning", text: added });
  if (added === "") return thinking;
  return replace(thinking, state.entries.length - 1, { kind: "reasoning", text: earlier + added });
}

export function endReasoning(state: RunState, now: number): RunState {
  if (state.reasoningSince === undefined) return state;
  const reasonedMs = state.reasonedMs + now - state.reasoningSince;
  return { ...state, reasoningSince: undefined, reasonedMs };
}

/** Makes the next text without a `segment` open a new passage. */
export function closePassage(state: RunState): RunState {
  return state.openPassage === undefined ? state : { ...state, openPassage: undefined };
}
