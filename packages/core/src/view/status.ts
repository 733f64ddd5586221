import type { PlanStep } from "../events.ts";
import type { Settings } from "../settings.ts";
import { groupEntries, isWaiting } from "../state/queries.ts";
import type { RunState, ToolExecutionInfo } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { labelLines } from "./call-line.ts";
import { lastHeartbeatAt, thinkingShowsAt } from "./clock.ts";
import { indented, inline, linesOf, truncateGroups, withIcon } from "./format.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS, MAX_VALUE_CHARS } from "./limits.ts";
import { hasFolded, narrationOf } from "./narration.ts";
import type { Line, Panel } from "./parts.ts";
import { heartbeatLines, retryLines, waitingLines } from "./heartbeat.ts";
import { activeLines, compactCard, failureLine, ICONS, resultPreview } from "./tool-cards.ts";
import { isShown } from "./tool-label.ts";

const MAX_PARALLEL_CALLS = 5;
const MAX_SUB_AGENTS = 5;
const MAX_TREE_DEPTH = 4;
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

  // A call that started a sub-agent is shown as that agent's branch of the tree.
  const served = new Set(state.agents.map((agent) => agent.callId));
  const branch = (agentId: string | undefined, depth: number): Line[] => {
    const own = working.filter((it) => !served.has(it.callId) && ownerOf(it, state) === agentId);
    const children = state.agents
      .filter((agent) => agent.parentId === agentId && depth < MAX_TREE_DEPTH)
      .filter((agent) => agent.status === "executing" || alone || busy)
      .toSorted((a, b) => Number(b.status === "executing") - Number(a.status === "executing"));
    const nodes = children.map((agent, position) => {
      if (position >= MAX_SUB_AGENTS) return [];
      const name = inline(agent.title ?? agent.name, MAX_NAME_CHARS);
      if (agent.status !== "executing") return linesOf(`${ICONS[agent.status]} ${name}`);
      const report = linesOf(agent.report && saying(agent.report, MAX_LINE_CHARS));
      return [
        { text: `🤖 ${name}` },
        ...indented([...report, ...branch(agent.agentId, depth + 1)]),
      ];
    });
    return [
      ...callLines(callsHaveParts ? [] : own, settings),
      ...truncateGroups(nodes, MAX_SUB_AGENTS, strings),
    ];
  };

  // Once the answer is being written, the agent's earlier report is out of date.
  const answering = !alone && !busy && state.openPassage !== undefined;
  return [
    ...(answering ? [] : [...headLines(state), ...narrationLines(state, settings)]),
    ...idle,
    ...branch(undefined, 0),
    ...(progress.level === "verbose" && !callsHaveParts
      ? recentSuccesses(state, settings, now)
      : []),
    ...pulse,
    ...planLines(state, strings),
    ...failures,
  ];
}

/** A call from a sub-agent that was never announced is shown at the root. */
function ownerOf(tool: ToolExecutionInfo, { agents }: RunState): string | undefined {
  return agents.find((it) => it.agentId === tool.agentId && it.status === "executing")?.agentId;
}

function saying(text: string, max: number): string {
  return withIcon("💬", inline(text, max));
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

/** Calls that read the same are shown once, so that a run of them causes one update. */
function callLines(tools: readonly ToolExecutionInfo[], settings: Settings): Line[] {
  const groups = tools.map((tool) => activeLines(tool, settings)).filter((it) => it.length > 0);
  const distinct = new Map(groups.map((lines) => [JSON.stringify(lines), lines]));
  return truncateGroups([...distinct.values()], MAX_PARALLEL_CALLS, settings.strings);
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
  const steps = plan
    .slice(count)
    .map((step) => linesOf(`${PLAN_ICONS[step.status]} ${inline(step.text, MAX_VALUE_CHARS)}`));
  return [
    { text: fill(strings.planHeading, { done, total: plan.length }) },
    ...indented([
      ...linesOf(count > 0 && fill(strings.stepsDone, { count })),
      ...truncateGroups(steps, MAX_PLAN_STEPS, strings),
    ]),
  ];
}

export function failureLines(state: RunState, settings: Settings): Line[] {
  const failed = groupEntries(state).failed.filter((tool) => !tool.dismissed);
  return truncateGroups(
    failed.map((tool, index) => (index < MAX_FAILURES ? [failureLine(tool, settings)] : [])),
    MAX_FAILURES,
    settings.strings,
  );
}
