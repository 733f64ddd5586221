import {
  type Entry,
  isActive,
  memoize,
  type Passage,
  type PlanStep,
  type PolicyCheck,
  type RunState,
  type SubAgent,
  type ToolExecutionInfo,
} from "@underway/core";
import { type Filtered, PassageFilter } from "./passage.ts";
import { stripReasoning } from "./reasoning-tags.ts";
import type { Redactor } from "./secrets.ts";
import { cleanText, cleanValue, maskValue } from "./values.ts";

/** Turns a run's state into one that is safe to show. Nothing that has not passed it is shown. */
export type Gate = (state: RunState) => RunState;

interface PassageMemo {
  readonly filter: PassageFilter;
  readonly source: Passage;
  readonly growing: boolean;
  readonly filtered: Filtered;
  readonly entry: Passage;
}

/**
 * The exit gate of one run: secrets are redacted and inline reasoning is removed, on whole values,
 * before anything is shortened or split. An entry that has not changed keeps its identity.
 */
export function createGate(redactor: Redactor, startsInReasoning: boolean): Gate {
  const passages = new Map<number, PassageMemo>();
  const cleanEntry = entryCleaner(redactor);
  let last: Record<"source" | "entries", readonly Entry[]> = { source: [], entries: [] };
  const cleanPlan = memoize((plan: readonly PlanStep[]) =>
    plan.map((step) => ({ ...step, text: words(step.text, redactor) })),
  );
  const cleanAgent = memoize((agent: SubAgent) => ({
    ...agent,
    name: words(agent.name, redactor),
    title: agent.title && words(agent.title, redactor),
    report: agent.report && words(agent.report, redactor),
  }));

  const cleanPassage = (
    source: Passage,
    key: number,
    growing: boolean,
    hidden: boolean,
  ): PassageMemo => {
    const earlier = passages.get(key);
    const reusable = earlier?.filter.startsHidden === hidden ? earlier : undefined;
    if (reusable?.source === source && reusable.growing === growing) return reusable;
    const filter = reusable?.filter ?? new PassageFilter(redactor, hidden);
    const filtered = filter.filter(source.text, growing);
    const memo = { filter, source, growing, filtered, entry: { ...source, text: filtered.text } };
    passages.set(key, memo);
    return memo;
  };

  return memoize((state: RunState): RunState => {
    let hidden = false;
    let silent = false;
    // Reasoning that was only presumed open, and never closed, was the answer after all.
    const lastClosed =
      state.end?.outcome === "completed"
        ? state.entries.findLastIndex((it) => it.kind === "text" && closesReasoning(it.text))
        : Infinity;
    const entries = state.entries.map((entry, key) => {
      if (entry.kind !== "text")
        return (last.source[key] === entry && last.entries[key]) || cleanEntry(entry);
      const presumed = (hidden || startsInReasoning) && key <= lastClosed;
      const memo = cleanPassage(entry, key, key === state.openPassage, presumed);
      hidden = memo.filtered.hidden;
      silent ||= memo.filtered.silent;
      return memo.entry;
    });
    last = { source: state.entries, entries };
    const { end } = state;
    const error = end?.error && { ...end.error, message: cleanText(end.error.message, redactor) };
    return {
      ...state,
      entries,
      agents: state.agents.map(cleanAgent),
      plan: cleanPlan(state.plan),
      title: state.title && words(state.title, redactor),
      report: state.report && words(state.report, redactor),
      end: end && { ...end, error, silent: end.silent === true || silent },
    };
  });
}

function closesReasoning(text: string): boolean {
  const { visible, hidden } = stripReasoning(text, { hidden: true });
  return !hidden || visible !== "";
}

/** A model's own short words, such as a title or a report. */
function words(text: string, redactor: Redactor): string {
  return cleanText(stripReasoning(text, { hidden: false }).visible, redactor);
}

function entryCleaner(redactor: Redactor): (entry: Exclude<Entry, Passage>) => Entry {
  const text = (value: string | undefined): string | undefined =>
    value && cleanText(value, redactor);
  const cleanObject = memoize((value: object) => cleanValue(value, redactor));
  const value = <Value>(it: Value): Value =>
    (typeof it === "object" && it !== null ? cleanObject(it) : cleanValue(it, redactor)) as Value;

  const tool = (call: ToolExecutionInfo): ToolExecutionInfo => ({
    ...call,
    toolName: redactor.mask(call.toolName),
    args: value(call.args),
    title: call.title && words(call.title, redactor),
    policy: value(call.policy),
    message: text(call.message),
    output: call.output && cleanText(call.output, redactor, isActive(call)),
    result: value(call.result),
    error: text(call.error),
  });

  return (entry) => {
    switch (entry.kind) {
      case "tool":
        return tool(entry);
      case "reasoning":
        return { ...entry, text: redactor.prose(entry.text, true) };
      case "approval":
        // Never tidied: with tags removed, `echo <think>; rm -rf ~; echo </think>` looks harmless.
        return {
          ...entry,
          toolName: redactor.mask(entry.toolName),
          args: maskValue(entry.args, redactor),
          reason: text(entry.reason),
          checks: value<readonly PolicyCheck[] | undefined>(entry.checks),
        };
      case "question":
        return {
          ...entry,
          text: redactor.prose(stripReasoning(entry.text, { hidden: false }).visible),
          options: entry.options.map((option) => redactor.prose(option)),
          answer: text(entry.answer),
        };
      case "file":
        return {
          ...entry,
          name: redactor.prose(entry.name),
          data: entry.data && redactor.file(entry.data),
          url: entry.url && redactor.prose(entry.url),
        };
    }
  };
}
