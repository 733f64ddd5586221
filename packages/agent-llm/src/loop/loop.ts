import type { Agent, AgentEvent, EventOf, Logger } from "@underway/core";
import type { Policy } from "@underway/policy";
import { asyncScheduler, fromEvent, Observable, type SchedulerLike } from "rxjs";
import { perform } from "./call.ts";
import { checkpoint, startingPoint } from "./checkpoint.ts";
import { counted, KnownWindow } from "./memory.ts";
import type { Model } from "./model.ts";
import { adoptModel } from "./model-change.ts";
import { closeStep, nextCallId, type Progress } from "./progress.ts";
import { isReport, reportTool } from "./report.ts";
import type { LoopTool, Run } from "./run.ts";
import { type Step, toToolSet } from "./step.ts";
import { tokensOfPreamble } from "./tokens.ts";
import { withFollowUp, withStep } from "./transcript.ts";
import { tryStep } from "./tries.ts";

const DEFAULT_MAX_STEPS = 20;
const DEFAULT_CONTEXT_TOKENS = 100_000;
const ANSWER_NOW = "You can call no more tools. Answer now with what you have found.";

type RunEnd = EventOf<"run_end">;

const RAW_CALL: RunEnd = {
  type: "run_end",
  outcome: "failed",
  error: {
    kind: "protocol",
    message: "The model wrote a tool call as text: its server does not parse tool calls.",
  },
  hint: "raw_tool_call",
};

const FOREIGN_CHECKPOINT: RunEnd = {
  type: "run_end",
  outcome: "interrupted",
  error: { kind: "protocol", message: "The run's checkpoint was made by another kind of agent." },
};

export interface Loop {
  readonly model: Model;
  /** Where the model is served. One name may be different models on different servers. */
  readonly server?: string;
  readonly tools: readonly LoopTool[];
  readonly system?: string;
  readonly policy?: Policy;
  /** The most calls to the model for one message. */
  readonly maxSteps?: number;
  readonly contextTokens?: number;
  readonly takesAudio?: boolean;
  readonly headendWantsProgressUpdates?: boolean;
  /** Times the pauses between tries. */
  readonly scheduler?: SchedulerLike;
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

      const progress = startingPoint(context);
      if (!progress) return emit(FOREIGN_CHECKPOINT);
      subscriber.add(context.steering$.subscribe((text) => progress.followUps.push(text)));
      subscriber.add(fromEvent(context.signal, "abort").subscribe(stop));
      const run: Run = {
        request,
        context: { ...context, signal },
        logger,
        emit,
        checkpoint: () => checkpoint(progress, run.context),
      };
      // The first checkpoint does not wait for the model to load or for MCP servers to start.
      run
        .checkpoint()
        .then(() => prepare(run))
        .then((loop) => converse(loop, run, progress))
        .catch((error: unknown) => subscriber.closed || subscriber.error(error));
      return () => left.abort();
    });
}

async function converse(loop: Loop, run: Run, progress: Progress): Promise<void> {
  const { model, takesAudio, policy = {}, scheduler = asyncScheduler } = loop;
  const { maxSteps = DEFAULT_MAX_STEPS, contextTokens = DEFAULT_CONTEXT_TOKENS } = loop;
  const offered = offeredTools(loop, run);
  const tools = toToolSet(offered);
  const preambleTokens = await tokensOfPreamble(`${loop.system ?? ""}${ANSWER_NOW}`, tools);
  const window = new KnownWindow(run.context.state, model.modelId, contextTokens);
  const plan = { model, tools, takesAudio, preambleTokens, window, scheduler };
  const { followUps } = progress;
  adoptModel([model.provider, loop.server, model.modelId].join(" "), window.tokens, progress);
  const finish = (end: RunEnd): void => run.emit(counted(end, run));

  // Each round does one thing, and leaves all that the next needs in `progress`.
  while (!run.context.signal.aborted) {
    if (progress.open) {
      const calls = progress.open.calls.filter(({ told }) => !told);
      const toolOf = (name: string): LoopTool | undefined => offered.find((it) => it.name === name);
      await Promise.all(calls.map((call) => perform(call, toolOf(call.toolName), policy, run)));
      closeStep(progress);
      continue;
    }
    if (followUps.length > 0) progress.stepsUsed = 0;
    progress.transcript = followUps.splice(0).reduce(withFollowUp, progress.transcript);

    const isLast = progress.stepsUsed + 1 >= maxSteps;
    const mustAnswer = isLast && offered.length > 0;
    const system = mustAnswer ? `${loop.system ?? ""}\n\n${ANSWER_NOW}`.trim() : loop.system;
    const step = await tryStep({ ...plan, system, mustAnswer }, progress, run);
    if (step.end.outcome !== "completed") return finish(step.end);
    // Some servers parse no calls while tools are forbidden.
    if (step.hasRawCall) return finish(mustAnswer ? outOfSteps(maxSteps) : RAW_CALL);

    const isAnswer = step.calls.length === 0 || (mayBeAnswer(step) && (mustAnswer || step.isDone));
    if (!isAnswer && isLast) return finish(outOfSteps(maxSteps));
    if (isAnswer && (hasText(step) ? mayBeAnswer(step) : progress.mayHaveAnswered)) {
      run.logger.warn({ runId: run.context.runId }, "A report came with or after the final answer");
    }
    // Nothing is awaited between this test and the end, so no follow-up can slip in unread.
    if (isAnswer && followUps.length === 0) {
      const lacksFiles = progress.refusedFiles.length > 0 && run.request.attachments.length > 0;
      return finish(lacksFiles ? { ...step.end, hint: "unsupported_file" } : step.end);
    }
    record(step, isAnswer, progress);
    await run.checkpoint();
  }
}

function record(step: Step, isAnswer: boolean, progress: Progress): void {
  progress.stepCount += 1;
  progress.stepsUsed += 1;
  progress.mayHaveAnswered = mayBeAnswer(step);
  if (!isAnswer) {
    const calls = step.calls.map((call) => ({ ...call, callId: nextCallId(progress) }));
    progress.open = { reply: step.reply, calls };
  } else if (hasText(step)) {
    progress.transcript = withStep(progress.transcript, [
      { role: "assistant", content: step.text },
    ]);
  }
}

function offeredTools({ tools, headendWantsProgressUpdates }: Loop, run: Run): readonly LoopTool[] {
  const isWanted = run.context.wantsProgress && headendWantsProgressUpdates !== false;
  return isWanted && tools.some((tool) => !tool.onlyTalks) ? [...tools, reportTool] : tools;
}

/** Words with nothing but reports beside them: the answer, unless the model has more to do. */
function mayBeAnswer(step: Step): boolean {
  return hasText(step) && step.calls.length > 0 && step.calls.every(isReport);
}

function hasText({ text }: Step): boolean {
  return text.trim() !== "";
}

/** Some servers ignore `tool_choice`. */
function outOfSteps(maxSteps: number): RunEnd {
  const message = `The model was still calling tools when it had to answer (maxSteps is ${maxSteps}).`;
  return { type: "run_end", outcome: "failed", error: { kind: "limit", message } };
}
