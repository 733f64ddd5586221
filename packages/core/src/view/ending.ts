import { type FailureKind, type Hint, kindOfFailure } from "../failure.ts";
import type { Settings } from "../settings.ts";
import { stageOf } from "../stages.ts";
import { toolsOf } from "../state/queries.ts";
import type { Ending, RunState } from "../state/state.ts";
import { fill, type StringKey, type Strings } from "../strings.ts";
import { formatDuration, inline, linesOf, truncateGroups } from "./format.ts";
import { MAX_LINE_CHARS } from "./limits.ts";
import type { Line, Panel } from "./parts.ts";
import { failureLines, headLines, planLines } from "./status.ts";
import { stepParts } from "./steps.ts";
import { isShown, targetOf } from "./tool-label.ts";

/** A kept status lists this many of the last steps. */
const KEPT_STEPS = 8;
const MAX_CALLS_IN_DOUBT = 5;

const REASONS: Readonly<Record<FailureKind, StringKey>> = {
  unreachable: "failureUnreachable",
  auth: "failureAuth",
  rate_limit: "failureRateLimit",
  provider: "failureProvider",
  timeout: "failureTimeout",
  crashed: "failureCrashed",
  protocol: "failureProtocol",
  limit: "failureLimit",
  internal: "failureInternal",
};

const HINT_STRINGS: Readonly<Record<Hint, StringKey>> = {
  denied: "hintDenied",
  start_over: "hintStartOver",
  no_credit: "hintNoCredit",
  too_long: "hintTooLong",
  unknown_model: "hintUnknownModel",
  unsupported_file: "hintUnsupportedFile",
  cut_off: "hintCutOff",
  raw_tool_call: "hintRawToolCall",
};

export type EndedState = RunState & { readonly end: Ending };

/** The hint of a failed run, if it names the cause and so says more than the failure's kind would. */
function hintAsReason({ outcome, hint }: Ending): Hint | undefined {
  return outcome === "failed" && hint !== "denied" && hint !== "start_over" ? hint : undefined;
}

/** The outcome in one line. A failure gives its reason and a reference, and never its message. */
export function outcomePanel(state: EndedState, strings: Strings, canRetry: boolean): Panel {
  const { outcome, error, at } = state.end;
  const label = state.end.canContinue ? strings.continue : strings.retry;
  const retry = canRetry ? [{ label, action: { verb: "retry" } } as const] : [];
  switch (outcome) {
    case "completed": {
      // "Done" would contradict the line below, which says that a denial ended the run.
      if (state.end.hint === "denied")
        return { tone: "neutral", lines: linesOf(strings.stopped), choices: [] };
      const duration = formatDuration(at - state.startedAt, strings);
      return { tone: "done", lines: linesOf(fill(strings.done, { duration })), choices: [] };
    }
    case "stopped":
      return { tone: "neutral", lines: linesOf(strings.stopped), choices: [] };
    case "interrupted":
      return { tone: "failed", lines: linesOf(strings.interrupted), choices: retry };
    case "failed": {
      const hint = hintAsReason(state.end);
      const reason = strings[hint ? HINT_STRINGS[hint] : REASONS[kindOfFailure(error)]];
      const text = fill(strings.failed, { reason, reference: state.runId });
      return { tone: "failed", lines: linesOf(text), choices: retry };
    }
  }
}

export function hintLines({ end }: EndedState, strings: Strings): Line[] {
  return linesOf(end.hint && !hintAsReason(end) && strings[HINT_STRINGS[end.hint]]);
}

/** Names the latest calls that may or may not have run. */
export function doubtLines({ end }: EndedState, strings: Strings): Line[] {
  const calls = end.outcome === "interrupted" ? (end.inDoubt ?? []) : [];
  const lines = calls.toReversed().map((call) => {
    const target = call.title ?? targetOf(call, stageOf(call.toolName) ?? "executing");
    const name = [call.toolName, target].filter(Boolean).join(": ");
    return linesOf(fill(strings.callInDoubt, { call: inline(name, MAX_LINE_CHARS) }));
  });
  return truncateGroups(lines, MAX_CALLS_IN_DOUBT, strings);
}

export function usageLines({ usage, startedAt, end }: EndedState, strings: Strings): Line[] {
  const duration = formatDuration(end.at - startedAt, strings);
  return linesOf([duration, ...usageFigures(usage, strings)].join(" · "));
}

/** The tokens and the cost, each if it is above zero. */
export function usageFigures(usage: RunState["usage"], strings: Strings): string[] {
  const { inputTokens: input, outputTokens: output, costUsd } = usage;
  return [
    ...(input + output > 0 ? [fill(strings.tokens, { input, output })] : []),
    ...(costUsd > 0 ? [`$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`] : []),
  ];
}

/** What `onFinish: "keep"` leaves of the status, above the line with the outcome. */
export function keptLines(state: EndedState, settings: Settings): Line[] {
  if (settings.progress.level === "minimal") return [];
  const tools = settings.streamMode === "block" ? [] : toolsOf(state);
  const calls = tools.filter((tool) => isShown(tool, settings)).slice(-KEPT_STEPS);
  const steps = stepParts(
    calls.map((tool, key) => ({ key, tool })),
    settings,
  );
  return [
    ...headLines(state),
    ...steps.flatMap((step) => (step.kind === "step" ? step.lines.slice(0, 1) : [])),
    ...planLines(state, settings.strings),
  ];
}

export function failuresPanel(state: RunState, settings: Settings): Panel {
  const { strings } = settings;
  return {
    tone: "failed",
    lines: failureLines(state, settings),
    choices: [
      { label: strings.details, action: { verb: "details" } },
      { label: strings.dismiss, action: { verb: "dismiss" } },
    ],
  };
}
