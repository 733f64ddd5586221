import type { PlanStep } from "@underway/core";
import { memoize, REDACTED } from "@underway/core/internal";
import type { Entry, Passage, Reasoning, RunState, SubAgent } from "@underway/core/state";
import { cleanLabel, entryCleaner } from "./entries.ts";
import { type Filtered, PassageFilter } from "./passage.ts";
import { stripReasoning } from "./reasoning-tags.ts";
import type { Redacted, SecretStream } from "./secret-stream.ts";
import type { Redactor } from "./secrets.ts";
import { cleanText } from "./values.ts";

/** Turns a run's state into one that is safe to show. Nothing that has not passed it is shown. */
export type Gate = (state: RunState) => RunState;

interface PassageMemo {
  readonly filter: PassageFilter;
  readonly source: Passage;
  readonly growing: boolean;
  readonly filtered: Filtered;
}

interface ReasoningMemo {
  readonly stream: SecretStream;
  readonly source: Reasoning;
  readonly redacted: Redacted;
}

/**
 * The exit gate of one run. It redacts secrets and removes inline reasoning from whole values,
 * before anything is shortened or split. An entry that has not changed keeps its identity.
 * `maskedFiles` holds the data of the files that are masked already.
 */
export function createGate(
  redactor: Redactor,
  startsInReasoning: boolean,
  maskedFiles: ReadonlySet<string> = new Set(),
): Gate {
  const passages = new Map<number, PassageMemo>();
  const reasonings = new Map<number, ReasoningMemo>();
  const cleanEntry = entryCleaner(redactor, maskedFiles);
  let last: Record<"source" | "entries", readonly Entry[]> = { source: [], entries: [] };
  const cleanPlan = memoize((plan: readonly PlanStep[]) =>
    plan.map((step) => ({ ...step, text: cleanLabel(step.text, redactor) })),
  );
  const cleanAgent = memoize((agent: SubAgent): SubAgent =>
    Object.assign({}, agent, {
      name: cleanLabel(agent.name, redactor),
      title: agent.title && cleanLabel(agent.title, redactor),
      report: agent.report && cleanLabel(agent.report, redactor),
    }),
  );

  const cleanAgents = memoize((agents: readonly SubAgent[]) => agents.map(cleanAgent));

  const filterPassage = (
    source: Passage,
    key: number,
    growing: boolean,
    hidden: boolean,
    carried: string,
  ): Filtered => {
    const earlier = passages.get(key);
    const startsAlike =
      earlier?.filter.startsHidden === hidden && earlier.filter.secrets.carried === carried;
    if (startsAlike && earlier.source === source && earlier.growing === growing)
      return earlier.filtered;
    const filter = startsAlike ? earlier.filter : new PassageFilter(redactor, hidden, carried);
    const filtered = filter.filter(source.text, growing);
    passages.set(key, { filter, source, growing, filtered });
    return filtered;
  };

  const redactReasoning = (source: Reasoning, key: number, carried: string): Redacted => {
    const earlier = reasonings.get(key);
    const startsAlike = earlier?.stream.carried === carried;
    if (startsAlike && earlier.source === source) return earlier.redacted;
    const stream = startsAlike ? earlier.stream : redactor.stream(carried);
    const redacted = stream.redact(source.text, true);
    reasonings.set(key, { stream, source, redacted });
    return redacted;
  };

  /** The entry with this text. It is the object that was given last time, if nothing has changed. */
  const withText = (entry: Passage | Reasoning, key: number, text: string): Entry => {
    const shown = last.source[key] === entry ? last.entries[key] : undefined;
    return shown?.kind === entry.kind && shown.text === text ? shown : { ...entry, text };
  };

  return memoize((state: RunState): RunState => {
    let hidden = false;
    let silent = false;
    const carry = { text: "", reasoning: "" };
    /** The passages whose end is held back until a later one shows whether it begins a secret. */
    let undecided: { entry: Passage; key: number; filtered: Filtered }[] = [];
    // A copy, since V8 would allocate a `[]` here in its old space, where it keeps stale text alive.
    const entries = state.entries.slice();
    const decide = (isSecret: boolean): void => {
      for (const { entry, key, filtered } of undecided) {
        const end = isSecret ? REDACTED : filtered.undecided;
        entries[key] = withText(entry, key, filtered.text + end);
      }
      undecided = [];
    };
    // In a completed run, text after the last closing tag is the answer, even if presumed hidden.
    const lastClosed =
      state.end?.outcome === "completed"
        ? state.entries.findLastIndex((it) => it.kind === "text" && closesReasoning(it.text))
        : Infinity;
    state.entries.forEach((entry, key) => {
      if (entry.kind === "text") {
        const presumed = (hidden || startsInReasoning) && key <= lastClosed;
        const filtered = filterPassage(entry, key, key === state.openPassage, presumed, carry.text);
        ({ hidden, carry: carry.text } = filtered);
        silent ||= filtered.silent;
        entries[key] = withText(entry, key, filtered.text);
        if (filtered.continuesSecret !== "maybe") decide(filtered.continuesSecret === "yes");
        if (filtered.undecided !== "") undecided.push({ entry, key, filtered });
      } else if (entry.kind === "reasoning") {
        const redacted = redactReasoning(entry, key, carry.reasoning);
        carry.reasoning = redacted.carry;
        entries[key] = withText(entry, key, redacted.text);
      } else entries[key] = (last.source[key] === entry && last.entries[key]) || cleanEntry(entry);
    });
    if (state.end) decide(false);
    last = { source: state.entries, entries };
    const { end } = state;
    const error = end?.error && { ...end.error, message: cleanText(end.error.message, redactor) };
    return {
      ...state,
      entries,
      agents: cleanAgents(state.agents),
      plan: cleanPlan(state.plan),
      title: state.title && cleanLabel(state.title, redactor),
      report: state.report && cleanLabel(state.report, redactor),
      end: end && { ...end, error, silent: end.silent === true || silent },
    };
  });
}

function closesReasoning(text: string): boolean {
  const { visible, hidden } = stripReasoning(text, { hidden: true });
  return !hidden || visible !== "";
}
