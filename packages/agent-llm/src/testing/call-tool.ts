import { spawnSync } from "node:child_process";
import type { Tool, ToolUpdate } from "../tools/tool.ts";

/** Runs a tool as if it had been approved. `onUpdate` may press Stop. */
export function callTool(
  tool: Tool,
  input: object = {},
  onUpdate?: (update: ToolUpdate, stop: () => void) => void,
): Promise<string> {
  const stopper = new AbortController();
  const stop = (): void => stopper.abort(new Error("Stopped"));
  return tool.run(input, { signal: stopper.signal, update: (update) => onUpdate?.(update, stop) });
}

/** A dead process that nobody has reaped yet does not count. */
export function isRunning(pid: string): boolean {
  if (!/^\d+\s*$/.test(pid)) throw new Error(`Not a process id: ${pid}`);
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}
