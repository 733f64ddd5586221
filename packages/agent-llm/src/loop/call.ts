import type { ToolExecutionStartEvent } from "@underway/core";
import { decideCall, toFailure } from "@underway/core/internal";
import { applyPolicy, type Judgement, type Policy } from "@underway/policy";
import type { ToolResultPart } from "ai";
import { BlockedError, type Effects, type Image, type ToolUpdate } from "../tools/tool.ts";
import type { Call } from "./progress.ts";
import type { LoopTool, Run, SubAgentProgress } from "./run.ts";

const TOOL_GONE = "This tool is no longer offered.";
const RUN_OVER = "The run has ended.";

/** What the model is told of a call. */
type Told = Extract<ToolResultPart["output"], { type: "text" | "error-text" | "content" }>;

/**
 * Every call passes through here: it is judged, shown, confirmed if need be, and run once. What came
 * of it is left in `call`.
 */
export async function perform(
  call: Call,
  tool: LoopTool | undefined,
  policy: Policy,
  run: Run,
): Promise<void> {
  const { callId, toolName, input: args, subAgent } = call;
  const emit = tool?.onlyTalks ? ignore : run.emit;
  let isOpen = false;
  let isRepeatable = canResume(subAgent);
  const effects: Effects = {};
  const record = (done: Effects): void => void Object.assign(effects, done);
  const start = (fields: Pick<ToolExecutionStartEvent, "args" | "policy" | "pending">): void => {
    isOpen = true;
    const named = { callId, toolName, title: tool?.title };
    const repeatable = run.context.checkpoint && isRepeatable;
    emit({ type: "tool_execution_start", ...named, ...fields, repeatable });
  };
  const update = (fields: ToolUpdate): void => {
    if (isOpen) emit({ ...fields, type: "tool_execution_update", callId });
  };
  const keep = async (kept: SubAgentProgress | undefined): Promise<void> => {
    if (!isOpen) return;
    call.subAgent = kept;
    if (isRepeatable !== canResume(kept)) {
      isRepeatable = !isRepeatable;
      start({});
    }
    if (kept) await run.checkpoint();
  };
  // Nothing may be awaited between a call's last event and this, or another call's checkpoint
  // could hold that the call has ended and lack its result.
  const end = (told: Told): Promise<void> => {
    isOpen = false;
    call.told = told;
    call.subAgent = undefined;
    return run.checkpoint();
  };

  try {
    if (tool === undefined || call.fault !== undefined) throw new Error(call.fault ?? TOOL_GONE);
    const own = await ownDecision(tool, args);
    const judged = tool.onlyTalks ? own : applyPolicy(policy, toolName, own);
    const { action, risk, reason, checks, scope, once } = judged;
    const grounds = { risk, reason, checks, scope, once };
    // A sub-agent that is at work has been approved already.
    const asks = action === "confirm" && !subAgent;
    isRepeatable ||= tool.readOnly === true || (tool.readOnly === "claimed" && action === "allow");
    start({ args, policy: { action, risk, reason, checks }, pending: asks || action === "block" });
    if (action === "block") throw new BlockedError(grounds.reason ?? "It is not allowed.");
    if (asks) {
      const request = { callId, toolName, args, ...grounds, action: tool.action?.(args) };
      const decision = await decideCall(request, run.context);
      if (!decision.approved) {
        call.wasRefused = true;
        // A refusal ends the call by itself, so no event follows it.
        return await end({ type: "error-text", value: decision.message });
      }
    }

    const { signal, flush } = run.context;
    // The store must know that the call has begun before it can have an effect.
    if (flush && !isRepeatable && !tool.onlyTalks && !(await flush())) throw new Error(RUN_OVER);
    signal.throwIfAborted();
    const images: Image[] = [];
    const addImage = (image: Image): void => void images.push(image);
    const context = { signal, update, record, addImage, callId, run, subAgent, keep };
    const result = await tool.run(args, context);
    emit({ type: "tool_execution_end", callId, status: "success", result, ...effects });
    return await end(toldOf(result, images));
  } catch (error) {
    const { message } = toFailure(error);
    const status = error instanceof BlockedError ? "blocked" : "failed";
    if (!isOpen) start({ args, pending: true });
    emit({ type: "tool_execution_end", callId, status, error: message, ...effects });
    return end({
      type: "error-text",
      value: status === "blocked" ? `Blocked: ${message}` : message,
    });
  }
}

/** Whether a sub-agent's call may be made again without a person's word. */
function canResume(subAgent: SubAgentProgress | undefined): boolean {
  return subAgent !== undefined && subAgent.onRestart !== "wait";
}

function toldOf(text: string, images: readonly Image[]): Told {
  if (images.length === 0) return { type: "text", value: text };
  const parts = images.map((image) => ({ type: "image-data", ...image }) as const);
  return { type: "content", value: [{ type: "text", text }, ...parts] };
}

async function ownDecision(tool: LoopTool, input: unknown): Promise<Judgement> {
  try {
    return await tool.policy(input);
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    const checks = [{ name: "Within bounds", passed: false, detail: error.message }];
    return { action: "block", risk: "high", reason: error.message, checks };
  }
}

function ignore(): void {}
