import type { Settings } from "../settings.ts";
import { hasFailed, isActive, toolsOf } from "../state/queries.ts";
import type { RunState } from "../state/state.ts";
import { titleOf } from "./call-line.ts";
import type { Task } from "./parts.ts";
import { isShown, labelTool } from "./tool-label.ts";

/** The run's tool calls as cards, for a platform that draws them itself. */
export function tasksOf(state: RunState, settings: Settings): Task[] {
  const minimal = settings.progress.level === "minimal";
  return toolsOf(state).flatMap((tool, index): Task[] => {
    if (minimal ? !hasFailed(tool) : !isShown(tool, settings)) return [];
    const label = labelTool(tool, settings);
    const text = label.source === "title" ? titleOf(tool, label) : label.text;
    const status = isActive(tool) ? "running" : tool.status === "success" ? "done" : "failed";
    return [{ id: `task-${index}`, title: label.detail ?? (text || tool.toolName), status }];
  });
}
