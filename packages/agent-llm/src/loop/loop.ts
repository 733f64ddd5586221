import type { Agent, AgentEvent, EventOf, Logger } from "@underway/core";
import type { Policy } from "@underway/policy";
import type { ToolResultPart } from "ai";
import { fromEvent, Observable } from "rxjs";
import { perform } from "./call.ts";
import { toMessages } from "./messages.ts";
import type { Model } from "./model.ts";
import { isReport, reportTool } from "./report.ts";
import type { LoopTool, Run } from "./run.ts";
import { type ModelCall, type Step, takeStep, toToolSet } from "./step.ts";
import { Transcript, tokensOfPreamble } from "./transcript.ts";

const DEFAULT_MAX_STEPS = 20;
const DEFAULT_CONTEXT_TOKENS = 100_000;
const ANSWER_NOW = "You can call no more tools. Answer now with what you have found.";

type RunEnd = EventOf<"run_end">;

export interface Loop {
  readonly model: Model;
  readonly tools: readonly LoopTool[];
  readonly system?: string;
  readonly policy?: Policy;
  /** The most calls to the model for one message. */
  readonly maxSteps?: number;
  readonly contextTokens?: number;
  readonly takesAudio?: boolean;
  readonly headendWantsProgressUpdates?: boolean;
}

/** An agent that calls the model, runs the tools that it asks for, and repeats until it answers. */
export function loopAgent(
  prepare: (run: Run) => Loop | Promise<Loop>,
  logger: Logger,
): (...args: Parameters<Agent>) => Observable<AgentEvent> {
  return (request, context) =>
    new Observable((subscriber) => {
      const left = new AbortController();
      const signal = AbortSignal.any([context.signal, left.signal]);
      const emit = (event: AgentEvent): void => {
        subscriber.next(event);
        if (event.type === "run_end") subscriber.complete();
      };
      const stop = (): void => emit({ type: "run_end", outcome: "stopped" });
      if (signal.aborted) return stop();

      const followUps: string[] = [];
      subscriber.add(context.steering$.subscribe((text) => followUps.push(text)));
      subscriber.add(fromEvent(context.signal, "abort").subscribe(stop));
      const run: Run = { request, context: { ...context, signal }, logger, emit };
      Promise.resolve(run)
        .then(prepare)
        .then((loop) => converse(loop, run, followUps))
        .catch((error: unknown) => subscriber.closed || subscriber.error(error));
      return () => left.abort();
    });
}

async function converse(loop: Loop, run: Run, followUps: string[]): Promise<void> {
  const { model, policy = {}, maxSteps = DEFAULT_MAX_STEPS } = loop;
  const offered = offeredTools(loop, run);
  const tools = toToolSet(offered);
  const transcript = new Transcript(toMessages(run.request, loop.takesAudio), {
    contextTokens: loop.contextTokens ?? DEFAULT_CONTEXT_TOKENS,
    preambleTokens: await tokensOfPreamble(`${loop.system ?? ""}${ANSWER_NOW}`, tools),
  });
  let callCount = 0;
  const resultOf = async ({ toolCallId, ...call }: ModelCall): Promise<ToolResultPart> => {
    const tool = offered.find(({ name }) => name === call.toolName);
    const output = await perform({ ...call, callId: `call-${++callCount}` }, tool, policy, run);
    return { type: "tool-result", toolCallId, toolName: call.toolName, output };
  };

  let previous: Step | undefined;
  for (let id = 1, stepsLeft = maxSteps; !run.context.signal.aborted; id++) {
    if (followUps.length > 0) stepsLeft = maxSteps;
    for (const text of followUps.splice(0)) transcript.addFollowUp(text);
    const mustAnswer = --stepsLeft <= 0 && offered.length > 0;
    const system = mustAnswer ? `${loop.system ?? ""}\n\n${ANSWER_NOW}`.trim() : loop.system;
    const messages = transcript.thatFits();
    const step = await takeStep({ id, model, system, messages, tools, mustAnswer }, run);
    if (step.end.outcome !== "completed") return run.emit(step.end);

    const isAnswer = step.calls.length === 0 || (mayBeAnswer(step) && (mustAnswer || step.isDone));
    if (!isAnswer && stepsLeft <= 0) return run.emit(outOfSteps(maxSteps));
    if (isAnswer && mayBeAnswer(step.hasText ? step : previous)) {
      run.logger.warn({ runId: run.context.runId }, "A report came with or after the final answer");
    }
    // Nothing is awaited between this test and the end, so no follow-up can slip in unread.
    if (isAnswer && followUps.length === 0) return run.emit(step.end);

    if (isAnswer) transcript.addAnswer(step.text);
    else transcript.addStep(await step.reply(), await Promise.all(step.calls.map(resultOf)));
    previous = step;
  }
}

function offeredTools({ tools, headendWantsProgressUpdates }: Loop, run: Run): readonly LoopTool[] {
  const isWanted = run.context.wantsProgress && headendWantsProgressUpdates !== false;
  return isWanted && tools.some((tool) => !tool.onlyTalks) ? [...tools, reportTool] : tools;
}

/** Words with nothing but reports beside them: the answer, unless the model has more to do. */
function mayBeAnswer(step: Step | undefined): boolean {
  const calls = step?.calls ?? [];
  return step?.hasText === true && calls.length > 0 && calls.every(isReport);
}

/** Some servers ignore `tool_choice`. */
function outOfSteps(maxSteps: number): RunEnd {
  const message = `The model was still calling tools when it had to answer (maxSteps is ${maxSteps}).`;
  return { type: "run_end", outcome: "failed", error: { kind: "limit", message } };
}
