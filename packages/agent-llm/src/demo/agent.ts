import { setTimeout as wait } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Agent } from "@underway/core";
import { runLoop } from "../loop.ts";
import { DEFAULT_MAX_STEPS } from "../options.ts";
import { createTools, TOOL_NAMES } from "../tools/catalog.ts";
import type { Tool } from "../tools/tool.ts";
import { Workspace } from "../tools/workspace.ts";
import { scriptedModel, type Sleep } from "./model.ts";
import { nextTurn } from "./script.ts";

const SAMPLE_FOLDER = fileURLToPath(new URL("../../sample", import.meta.url));
/** Long enough for a chat that is edited once a second to show each tool. */
const TOOL_PAUSE_MS = 1300;

export interface DemoAgentOptions {
  /** Makes every pause. Replace it to run on a virtual clock, or with no pauses. */
  readonly sleep?: Sleep;
}

/**
 * An agent that needs no key: the real tool loop on a bundled sample folder, with a scripted model
 * that builds its answer from what the tools return. A run takes about 7 s.
 */
export function createDemoAgent({ sleep = realSleep }: DemoAgentOptions = {}): Agent {
  const tools = createTools(TOOL_NAMES, new Workspace(SAMPLE_FOLDER, [])).map((tool) =>
    slowed(tool, sleep),
  );
  return (request, context) => {
    const model = scriptedModel((results) => nextTurn(request.text, results), sleep);
    return runLoop({ model, tools, maxSteps: DEFAULT_MAX_STEPS }, request, context);
  };
}

function realSleep(ms: number, signal?: AbortSignal): Promise<void> {
  return wait(ms, undefined, { signal });
}

function slowed(tool: Tool, sleep: Sleep): Tool {
  return {
    ...tool,
    async run(input, context) {
      const [result] = await Promise.all([
        tool.run(input, context),
        sleep(TOOL_PAUSE_MS, context.signal),
      ]);
      return result;
    },
  };
}
