import { type PolicyDecision, toFailure } from "@underway/core";
import { decideCall } from "@underway/core/internal";
import { applyPolicy, type Judgement, type Policy } from "@underway/policy";
import type { ToolResultPart } from "ai";
import { BlockedError, type Effects, type Image, type ToolUpdate } from "../tools/tool.ts";
import type { LoopTool, Run } from "./run.ts";

export interface Call {
  /** Ours, since some servers reuse their ids or make them very long. */
  readonly callId: string;
  readonly toolName: string;
  readonly input: unknown;
  /** Why the call cannot be made as the model wrote it. */
  readonly fault?: string;
}

/** What the model is told of a call. */
type Told = Extract<ToolResultPart["output"], { type: "text" | "error-text" | "content" }>;

/** Every call passes through here: it is judged, shown, confirmed if need be, and run once. */
export async function perform(
  call: Call,
  tool: LoopTool | undefined,
  policy: Policy,
  run: Run,
): Promise<Told> {
  const { callId, toolName, input: args } = call;
  const emit = tool?.onlyTalks ? ignore : run.emit;
  let isOpen = false;
  const effects: Effects = {};
  const record = (done: Effects): void => void Object.assign(effects, done);
  const start = (decision?: PolicyDecision): void => {
    const pending = decision?.action !== "allow";
    isOpen = true;
    const named = { callId, toolName, title: tool?.title };
    emit({ type: "tool_execution_start", ...named, args, policy: decision, pending });
  };
  const update = (fields: ToolUpdate): void => {
    if (isOpen) emit({ ...fields, type: "tool_execution_update", callId });
  };

  try {
    if (tool === undefined || call.fault !== undefined) throw new Error(call.fault);
    const own = await ownDecision(tool, args);
    const judged = tool.onlyTalks ? own : applyPolicy(policy, toolName, own);
    const { action, risk, reason, checks, scope, once } = judged;
    const grounds = { risk, reason, checks, scope, once };
    start({ action, risk, reason, checks });
    if (action === "block") throw new BlockedError(grounds.reason ?? "It is not allowed.");
    if (action === "confirm") {
      const request = { callId, toolName, args, ...grounds, action: tool.action?.(args) };
      const decision = await decideCall(request, run.context);
      // A refusal ends the call by itself, so no event follows it.
      if (!decision.approved) return { type: "error-text", value: decision.message };
    }

    const { signal } = run.context;
    signal.throwIfAborted();
    const images: Image[] = [];
    const addImage = (image: Image): void => void images.push(image);
    const result = await tool.run(args, { signal, update, record, addImage, callId, run });
    emit({ type: "tool_execution_end", callId, status: "success", result, ...effects });
    return toldOf(result, images);
  } catch (error) {
    const { message } = toFailure(error);
    const status = error instanceof BlockedError ? "blocked" : "failed";
    if (!isOpen) start();
    emit({ type: "tool_execution_end", callId, status, error: message, ...effects });
    return { type: "error-text", value: status === "blocked" ? `Blocked: ${message}` : message };
  } finally {
    isOpen = false;
  }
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
