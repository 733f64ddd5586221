import type { Stage } from "../events.ts";
import type { Settings } from "../settings.ts";
import type { ToolExecutionInfo } from "../state/state.ts";
import { linesOf, withIcon } from "./format.ts";
import type { Line } from "./parts.ts";
import { labelTool, targetOf, type ToolLabel } from "./tool-label.ts";

const STAGE_ICONS: Readonly<Record<Stage, string>> = {
  thinking: "🤔",
  searching: "🔍",
  reading: "📖",
  writing: "✍️",
  executing: "⚙️",
  analyzing: "📊",
  idle: "⚙️",
};

/** A call's label in a status. An agent's own title gets the icon of its stage. */
export function labelLines(tool: ToolExecutionInfo, settings: Settings): Line[] {
  const label = labelTool(tool, settings);
  if (label.source !== "title") return linesOf(label.text, label.detail);
  return linesOf(withIcon(STAGE_ICONS[label.stage], titleOf(tool, label)));
}

/** Coding agents often title a call with one bare word, such as `read`, so its target is added. */
export function titleOf(tool: ToolExecutionInfo, { text, stage }: ToolLabel): string {
  const target = /^[\p{L}_]+$/u.test(text) ? targetOf(tool, stage) : undefined;
  return target && !target.endsWith(text) ? `${text}: ${target}` : text;
}
