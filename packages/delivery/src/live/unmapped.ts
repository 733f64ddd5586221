import type { AgentEvent, Logger, Settings } from "@underway/core";
import { labelTool } from "@underway/core/view";

const MAX_NAMES = 1000;

/** Logs each tool name that has no stage or message once, so that the owner can map it. */
export function unmappedToolLog(logger: Logger): (event: AgentEvent, settings: Settings) => void {
  const seen = new Set<string>();
  return (event, settings) => {
    if (event.type !== "tool_execution_start" || seen.has(event.toolName)) return;
    if (seen.size >= MAX_NAMES || labelTool(event, settings).source !== "fallback") return;
    seen.add(event.toolName);
    const message =
      "A tool has no stage or message. Map it in progress.toolStages or progress.toolMessages";
    logger.info({ toolName: event.toolName }, message);
  };
}
