import type { PlanStep } from "../events.ts";
import type { Settings } from "../settings.ts";
import { groupEntries, isWaiting } from "../state/queries.ts";
import type { RunState, ToolExecutionInfo } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { labelLines } from "./call-line.ts";
import { lastHeartbeatAt, thinkingShowsAt } from "./clock.ts";
import { firstLines, indented, inline, linesOf, saying, withIcon } from "./format.ts";
import { MAX_LINE_CHARS, MAX_PARALLEL_CALLS, MAX_VALUE_CHARS } from "./limits.ts";
import { hasFolded, narrationOf } from "./narration.ts";
import type { Line, Panel } from "./parts.ts";
import { heartbeatLines, retryLines, waitingLines } from "./heartbeat.ts";
import { compactCard, failureLine, resultPreview } from "./tool-cards.ts";
import { isShown } from "./tool-label.ts";
import { callLines, treeLines } from "./tree.ts";

const MAX_PLAN_STEPS = 10;
const MAX_FAILURES = 5;
const MAX_NARRATION_CHARS = 300;
export const SUCCESS_FADE_MS = 3000;

const PLAN_ICONS: Readonly<Record<PlanStep["status"], string>> = {
  pending: "☐",
  in_progress: "▶️",
  completed: "☑",
};

/** Whether the run shows a status. Once true it stays true, and for a quick answer it never is. */
export function hasStatus(state: RunState, settings: Settings, now: number): boolean {
  const { progress } = settings;
  const { tools, failed } = groupEntries(state);
  const beating = lastHeartbeatAt(state, progress, now) !== undefined;
  if (state.retryAt !== undefined) return true;
  if (progress.labels === "tool" && tools.length === 0) return false;
  if (progress.level === "minimal") return beating || failed.length > 0;
  return (
    beating ||
    tools.some((tool) => isShown(tool, settings)) ||
    state.hasPlanned === true ||
    state.agents.length > 0 ||
    (state.report ?? state.title) !== undefined ||
    thinkingShowsAt(state, progress) <= now
  );
}

/**
 * The live status. A status that stands `alone` keeps its last line between tools, while one under
 * the answer clears. In `block` the tool calls are parts of their own, and are left out here.
 */
export function statusPanel(
  state: RunState,
  settings: Settings,
  now: number,
  alone: boolean,
): Panel {
  const { progress, strings } = settings;
  const detailed = progress.level !== "minimal" && progress.labels === "stage";
  const hasTools = groupEntries(state).tools.length > 0;
  const isShowing = hasStatus(state, settings, now);
  const lines = isShowing ? statusLines(state, settings, now, alone) : [];
  return {
    tone: isWaiting(state) ? "waiting" : "running",
    // With no lines, its message would be deleted and then sent again.
    lines: isShowing && alone && lines.length === 0 ? linesOf(strings.working) : lines,
    choices: [
      { label: strings.stop, action: { verb: "stop" }, style: "danger" },
      ...((detailed && hasTools) || hasFolded(state, settings)
        ? [{ label: strings.details, action: { verb: "details" } } as const]
        : []),
    ],
  };
}

function statusLines(state: RunState, settings: Settings, now: number, alone: boolean): Line[] {
  const { progress, strings } = settings;
  const callsHaveParts = settings.streamMode === "block";
  const failures = callsHaveParts ? [] : failureLines(state, settings);
  const pulse = [
    ...waitingLines(state, strings),
    ...retryLines(state, settings, now),
    ...heartbeatLines(state, settings, now),
  ];
  if (progress.level === "minimal") return [...pulse, ...failures];

  const active = groupEntries(state).active.filter((tool) => isShown(tool, settings));
  const working = active.filter((tool) => tool.status !== "confirming");
  const busy = active.length > 0 || isWaiting(state);
  const idle = busy ? [] : idleLines(state, settings, now, alone && !callsHaveParts);
  if (progress.labels === "tool") {
    return [...callLines(callsHaveParts ? [] : working, settings), ...idle, ...pulse];
  }

  // Once the answer is being written, the agent's earlier report is out of date.
  const answering = !alone && !busy && state.openPassage !== undefined;
  return [
    ...(answering ? [] : [...headLines(state), ...narrationLines(state, settings)]),
    ...idle,
    ...treeLines(state.agents, callsHaveParts ? [] : working, settings, alone || busy),
    ...(progress.level === "verbose" && !callsHaveParts
      ? recentSuccesses(state, settings, now)
      : []),
    ...pulse,
    ...planLines(state, strings),
    ...failures,
  ];
}

export function headLines({ title, report }: RunState): Line[] {
  const text = title && withIcon("📌", inline(title, MAX_VALUE_CHARS));
  return [
    ...(text ? [{ text, style: "strong" } as const] : []),
    ...linesOf(report && saying(report, MAX_LINE_CHARS)),
  ];
}

/** The latest words that were folded away. */
function narrationLines(state: RunState, settings: Settings): Line[] {
  const latest = hasFolded(state, settings) && [...narrationOf(state).values()].at(-1);
  return linesOf(latest && saying(latest, MAX_NARRATION_CHARS));
}

/** What the status says while no tool runs. */
function idleLines(state: RunState, settings: Settings, now: number, keepLast: boolean): Line[] {
  const { progress, strings } = settings;
  const thinking = progress.labels === "stage" && thinkingShowsAt(state, progress) <= now;
  if (thinking && state.reasoningSince !== undefined) return linesOf(strings.thinking);
  if (!keepLast) return [];
  // Of parallel calls, the one that ended last is the one whose line is on screen.
  const last = groupEntries(state).tools.reduceRight<ToolExecutionInfo | undefined>(
    (latest, tool) => {
      const isLater = !latest || (tool.endedAt ?? 0) > (latest.endedAt ?? 0);
      return isLater && isShown(tool, settings) ? tool : latest;
    },
    undefined,
  );
  if (!last) return linesOf(thinking && strings.thinking);
  // The line of a call that failed or was cancelled would look as if it were still running.
  if (last.status !== "success" && progress.labels === "stage") return linesOf(strings.working);
  return labelLines(last, settings);
}

/** Recent successes. They disappear with the next change of the status, so as to cost no extra edit. */
function recentSuccesses(state: RunState, settings: Settings, now: number): Line[] {
  const { progress, strings } = settings;
  const changedAt = Math.max(state.progressAt, lastHeartbeatAt(state, progress, now) ?? -Infinity);
  return groupEntries(state)
    .tools.filter(
      (it) => it.status === "success" && changedAt - (it.endedAt ?? 0) < SUCCESS_FADE_MS,
    )
    .filter((it) => isShown(it, settings))
    .slice(-MAX_PARALLEL_CALLS)
    .flatMap((tool) => [
      compactCard(tool, strings),
      ...indented(linesOf(resultPreview(tool, MAX_LINE_CHARS))),
    ]);
}

/** The steps stand under a heading. A long plan is shown from just before its first unfinished one. */
export function planLines({ plan }: RunState, strings: Strings): Line[] {
  if (plan.length === 0) return [];
  const done = plan.filter((step) => step.status === "completed").length;
  const current = plan.findIndex((step) => step.status !== "completed");
  const latestStart = Math.max(0, plan.length - MAX_PLAN_STEPS);
  const count = current < 0 ? latestStart : Math.min(Math.max(0, current - 1), latestStart);
  return [
    { text: fill(strings.planHeading, { done, total: plan.length }) },
    ...indented([
      ...linesOf(count > 0 && fill(strings.stepsDone, { count })),
      ...firstLines(plan.slice(count), MAX_PLAN_STEPS, strings, (step) =>
        linesOf(`${PLAN_ICONS[step.status]} ${inline(step.text, MAX_VALUE_CHARS)}`),
      ),
    ]),
  ];
}

export function failureLines(state: RunState, settings: Settings): Line[] {
  const failed = groupEntries(state).failed.filter((tool) => !tool.dismissed);
  return firstLines(failed, MAX_FAILURES, settings.strings, (tool) => [
    failureLine(tool, settings),
  ]);
}
