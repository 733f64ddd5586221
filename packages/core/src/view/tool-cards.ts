import type { PolicyCheck, PolicyDecision, Risk } from "../events.ts";
import type { Settings } from "../settings.ts";
import { hasFailed } from "../state/queries.ts";
import type { ToolExecutionInfo, ToolStatus } from "../state/state.ts";
import { fill, type StringKey, type Strings } from "../strings.ts";
import { labelLines, titleOf } from "./call-line.ts";
import {
  fieldsOf,
  formatDuration,
  indented,
  inline,
  linesOf,
  progressBar,
  reveal,
  shorten,
  stringify,
  wellFormed,
} from "./format.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS, MAX_PARAMETER_CHARS } from "./limits.ts";
import type { Line } from "./parts.ts";
import { labelTool, targetOf } from "./tool-label.ts";

const OUTPUT_LINES = 3;
const MAX_OUTPUT_LINE_CHARS = 100;
/** Details show every parameter, but not a whole file that was passed as one. */
const MAX_DETAIL_CHARS = 3000;

export const ICONS: Readonly<Record<ToolStatus, string>> = {
  pending: "⏳",
  confirming: "⏸️",
  executing: "▶️",
  success: "✅",
  failed: "❌",
  cancelled: "⏹️",
  blocked: "🚫",
};

const RISKS: Readonly<Record<Risk, readonly [icon: string, name: StringKey]>> = {
  none: ["⚪", "riskNone"],
  low: ["🟢", "riskLow"],
  medium: ["🟡", "riskMedium"],
  high: ["🟠", "riskHigh"],
  critical: ["🔴", "riskCritical"],
};

const ACTIONS: Readonly<Record<PolicyDecision["action"], StringKey>> = {
  allow: "policyAllow",
  confirm: "policyConfirm",
  block: "policyBlock",
};

export function riskBadge(risk: Risk, strings: Strings): string {
  const [icon, name] = RISKS[risk];
  return `${icon} ${strings[name]}`;
}

/** What an unfinished call shows: its label and detail, and what it says of its own progress. */
export function activeLines(tool: ToolExecutionInfo, settings: Settings): Line[] {
  const { text, source } = labelTool(tool, settings);
  if (source === "name" || text === "") return linesOf(text);
  const verbose = settings.progress.level === "verbose";
  return [
    ...labelLines(tool, settings),
    ...(verbose ? [compactCard(tool, settings.strings)] : []),
    ...(settings.progress.streamToolProgress ? progressLines(tool) : []),
  ];
}

function progressLines({ message, progress, total, output }: ToolExecutionInfo): Line[] {
  const bar = progress !== undefined && total ? progressBar(progress, total) : "";
  const tail = (output ?? "")
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "")
    .slice(-OUTPUT_LINES)
    .map((line) => shorten(wellFormed(line), MAX_OUTPUT_LINE_CHARS));
  return [
    ...linesOf(`${bar} ${inline(message ?? "", MAX_LINE_CHARS)}`.trim()),
    ...(tail.length > 0 ? [{ text: tail.join("\n"), style: "code" } as const] : []),
  ];
}

export function durationOf({ startedAt, endedAt }: ToolExecutionInfo, strings: Strings): string {
  return endedAt === undefined ? "" : ` (${formatDuration(endedAt - startedAt, strings)})`;
}

/** Why a call failed or was blocked, in the agent's words. Empty if it gave no reason. */
export function givenReason(tool: ToolExecutionInfo): string {
  const blocked = tool.status === "blocked";
  const given = tool.error ?? (blocked ? tool.policy?.reason : stringify(tool.result ?? ""));
  return given?.trim() ?? "";
}

/** Why a call failed or was blocked: the agent's words, or a built-in string if it gave none. */
export function reasonOf(tool: ToolExecutionInfo, strings: Strings): string {
  return (
    givenReason(tool) || (tool.status === "blocked" ? strings.toolBlocked : strings.toolFailed)
  );
}

/** A failed call: its title or else its name, the reason, and what it acted on if neither says. */
export function failureLine(tool: ToolExecutionInfo, settings: Settings): Line {
  const label = labelTool(tool, settings);
  const name =
    label.source === "title" ? titleOf(tool, label) : inline(tool.toolName, MAX_NAME_CHARS);
  const reason = inline(reasonOf(tool, settings.strings), MAX_LINE_CHARS);
  const target = label.detail && targetOf(tool, label.stage);
  const where = target && !reason.includes(target) ? ` · ${target}` : "";
  return { text: `${ICONS[tool.status]} ${name}: ${reason}${where}` };
}

function heading(tool: ToolExecutionInfo, strings: Strings): string {
  const risk = tool.policy?.risk ?? "none";
  const badge = risk === "none" ? "" : ` [${riskBadge(risk, strings)}]`;
  return `${ICONS[tool.status]} ${inline(tool.toolName, MAX_NAME_CHARS)}${badge}`;
}

/** A call in one line: its state, name, risk and shortened parameters. */
export function compactCard(tool: ToolExecutionInfo, strings: Strings): Line {
  const parameters = fieldsOf(tool.args)
    .map(
      ([name, value]) => `${name && `${name}: `}${shorten(stringify(value), MAX_PARAMETER_CHARS)}`,
    )
    .join(", ");
  const text = `${heading(tool, strings)} ${inline(parameters, MAX_LINE_CHARS)}`.trimEnd();
  return { text: text + durationOf(tool, strings) };
}

/** Each argument under its name, exactly as given but for invisible characters. */
export function argumentLines(args: unknown, max = Infinity): Line[] {
  return fieldsOf(args).flatMap(([name, value]): Line[] => {
    const text = stringify(value, 2);
    return [
      ...linesOf(name && `${reveal(name).replaceAll("\n", "⟨U+000A⟩")}:`),
      {
        text: reveal(shorten(text.trim() === "" ? JSON.stringify(text) : text, max)),
        style: "code",
      },
    ];
  });
}

function checkLine(check: PolicyCheck): Line {
  if (typeof check === "string") return { text: `• ${inline(check, MAX_LINE_CHARS)}` };
  const sign = check.passed === undefined ? "•" : check.passed ? "✓" : "✗";
  const text = check.detail ? `${check.name}: ${check.detail}` : check.name;
  return { text: `${sign} ${inline(text, MAX_LINE_CHARS)}` };
}

/** A call in full: all its parameters, the policy's decision and checks, and the whole error. */
export function expandedCard(tool: ToolExecutionInfo, strings: Strings): Line[] {
  const { policy } = tool;
  return [
    { text: heading(tool, strings) + durationOf(tool, strings), style: "strong" },
    ...argumentLines(tool.args, MAX_DETAIL_CHARS),
    ...linesOf(
      policy && fill(strings.policy, { action: strings[ACTIONS[policy.action]] }),
      policy?.reason && shorten(policy.reason, MAX_DETAIL_CHARS),
    ),
    ...indented((policy?.checks ?? []).map(checkLine)),
    ...(hasFailed(tool)
      ? [{ text: shorten(reasonOf(tool, strings), MAX_DETAIL_CHARS), style: "code" } as const]
      : []),
  ];
}

export function resultPreview(tool: ToolExecutionInfo, max: number): string {
  const text = inline(stringify(tool.result ?? tool.output), max);
  return text && `→ ${text}`;
}
