import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Agent, silentLogger } from "@underway/core";
import { createTools } from "../builtins/catalog.ts";
import { subAgentTool } from "../builtins/sub-agent.ts";
import { type Loop, loopAgent } from "../loop/loop.ts";
import type { LoopTool } from "../loop/run.ts";
import { Workspace } from "../tools/workspace.ts";
import { asksForChange, codingTurn } from "./coding.ts";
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
 * Asked to change the discount, it edits a temporary copy of the sample.
 */
export function createDemoAgent({ sleep = realSleep }: DemoAgentOptions = {}): Agent {
  const workspace = new Workspace(SAMPLE_FOLDER, []);
  const scripted = (script: Script, request: string, tools: readonly LoopTool[]): Loop => ({
    model: scriptedModel((results) => script(request, results), sleep),
    tools: tools.map((tool) => (tool.onlyTalks ? tool : slowed(tool, sleep))),
  });
  const reader = loopAgent(
    ({ request }) => scripted(readerTurn, request.text, createTools(["read_file"], workspace)),
    silentLogger,
  );
  return loopAgent(async ({ request: { text }, context }) => {
    if (asksForChange(text)) {
      const copy = await copyOfSample(context.signal);
      const tools = createTools(["update_plan", "read_file", "ask_user", "edit"], copy);
      return scripted(codingTurn, text, tools.map(onCopy));
    }
    return scripted(nextTurn, text, [
      ...createTools(["update_plan", "glob", "grep", "read_file"], workspace),
      subAgentTool(READER, reader),
      noteTool,
    ]);
  }, silentLogger);
}

/** A temporary copy to edit, which is deleted when `signal` aborts. */
async function copyOfSample(signal: AbortSignal): Promise<Workspace> {
  const folder = await mkdtemp(join(tmpdir(), "underway-demo-"));
  try {
    await cp(SAMPLE_FOLDER, folder, { recursive: true });
    return new Workspace(folder, []);
  } finally {
    // What cannot be deleted is left to the system, which clears its temporary folder.
    const remove = (): void => void rm(folder, { recursive: true, force: true }).catch(() => {});
    if (signal.aborted) remove();
    else signal.addEventListener("abort", remove);
  }
}

/** Says in its approval that it works on a copy. "Always allow" would outlast that folder. */
function onCopy(tool: LoopTool): LoopTool {
  const reason = "It works on a temporary copy of the sample.";
  return {
    ...tool,
    policy: async (input) => ({ ...(await tool.policy(input)), reason, once: true }),
  };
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
