import { globTool } from "./glob.ts";
import { grepTool } from "./grep.ts";
import { readFileTool } from "./read-file.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

export const TOOL_NAMES = ["read_file", "glob", "grep"] as const;
type ToolName = (typeof TOOL_NAMES)[number];

const CATALOG: Record<ToolName, (workspace: Workspace) => Tool> = {
  read_file: readFileTool,
  glob: globTool,
  grep: grepTool,
};

export function createTools(names: readonly ToolName[], workspace: Workspace): Tool[] {
  return names.map((name) => CATALOG[name](workspace));
}
