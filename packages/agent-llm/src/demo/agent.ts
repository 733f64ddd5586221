import { setTimeout as wait } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Agent, silentLogger } from "@underway/core";
import { createTools } from "../builtins/catalog.ts";
import { subAgentTool } from "../builtins/sub-agent.ts";
import { loopAgent } from "../loop/loop.ts";
import type { LoopTool } from "../loop/run.ts";
import { Workspace } from "../tools/workspace.ts";
import { type ScriptedTurn, scriptedModel, type Sleep, type ToolResults } from "./model.ts";
import { noteTool } from "./note.ts";
import { nextTurn, READER, readerTurn } from "./script.ts";

const SAMPLE_FOLDER = fileURLToPath(new URL("../../sample", import.meta.url));
/** Long enough for a chat that is edited once a second to show each tool. */
const TOOL_PAUSE_MS = 1300;

export interface DemoAgentOptions {
  /** Makes every pause. Replace it to run on a virtual clock, or with no pauses. */
  readonly sleep?: Sleep;
}

type Script = (request: string, results: ToolResults) => ScriptedTurn;

/**
 * An agent that needs no key: the real tool loop on a bundled sample folder, with a scripted model
 * that builds its answer from what the tools return. A run takes about 10 s, and one approval.
 */
export function createDemoAgent({ sleep = realSleep }: DemoAgentOptions = {}): Agent {
  const workspace = new Workspace(SAMPLE_FOLDER, []);
  const scripted = (script: Script, tools: readonly LoopTool[]): Agent =>
    loopAgent(
      ({ request }) => ({
        model: scriptedModel((results) => script(request.text, results), sleep),
        tools: tools.map((tool) => (tool.onlyTalks ? tool : slowed(tool, sleep))),
      }),
      silentLogger,
    );
  return scripted(nextTurn, [
    ...createTools(["update_plan", "glob", "grep", "read_file"], workspace),
    subAgentTool(READER, scripted(readerTurn, createTools(["read_file"], workspace))),
    noteTool,
  ]);
}

function realSleep(ms: number, signal?: AbortSignal): Promise<void> {
  return wait(ms, undefined, { signal });
}

function slowed(tool: LoopTool, sleep: Sleep): LoopTool {
  return {
    ...tool,
    async run(input, context) {
      const pause = sleep(TOOL_PAUSE_MS, context.signal);
      const result = tool.run(input, context);
      await Promise.allSettled([result, pause]);
      return result;
    },
  };
}
