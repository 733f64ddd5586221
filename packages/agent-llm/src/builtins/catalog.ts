import type { LoopTool } from "../loop/run.ts";
import { bashTool } from "../tools/bash.ts";
import { editTool } from "../tools/edit.ts";
import { globTool } from "../tools/glob.ts";
import { grepTool } from "../tools/grep.ts";
import { readFileTool } from "../tools/read-file.ts";
import type { Tool } from "../tools/tool.ts";
import type { Workspace } from "../tools/workspace.ts";
import { writeFileTool } from "../tools/write-file.ts";
import { askTool } from "./ask.ts";
import { planTool } from "./plan.ts";

const WORKSPACE_TOOL_NAMES = ["read_file", "glob", "grep", "write_file", "edit", "bash"] as const;
export const TOOL_NAMES = [...WORKSPACE_TOOL_NAMES, "ask_user", "update_plan"] as const;
type WorkspaceToolName = (typeof WORKSPACE_TOOL_NAMES)[number];
type ToolName = (typeof TOOL_NAMES)[number];

const WORKSPACE_TOOLS: Record<
  WorkspaceToolName,
  (workspace: Workspace, allowCommands?: readonly string[]) => Tool
> = {
  read_file: readFileTool,
  glob: globTool,
  grep: grepTool,
  write_file: writeFileTool,
  edit: editTool,
  bash: bashTool,
};

const TALKING_TOOLS: Record<Exclude<ToolName, WorkspaceToolName>, LoopTool> = {
  ask_user: askTool,
  update_plan: planTool,
};

export function isWorkspaceTool(name: ToolName): name is WorkspaceToolName {
  return name in WORKSPACE_TOOLS;
}

export function createTools(
  names: readonly ToolName[],
  workspace: Workspace | undefined,
  allowCommands?: readonly string[],
): LoopTool[] {
  return names.map((name) => {
    if (!isWorkspaceTool(name)) return TALKING_TOOLS[name];
    if (workspace === undefined) throw new Error(`${name} needs a "workspace".`);
    return WORKSPACE_TOOLS[name](workspace, allowCommands);
  });
}
