import { firstValueFrom, fromEvent, race, type SchedulerLike, timer } from "rxjs";
import type { KnownWindow } from "./memory.ts";
import { fileKindsIn, toMessages, withoutImages } from "./messages.ts";
import type { Progress } from "./progress.ts";
import { refusalOf } from "./refusal.ts";
import type { Run } from "./run.ts";
import { StepText } from "./step-text.ts";
import { type Step, type StepRequest, takeStep } from "./step.ts";
import { fit, type Fitted, mapAdded } from "./transcript.ts";

/** The pause before each new try, unless the server names one. */
const BACKOFF_MS = [2000, 4000];
/** A server that asks for more is not waited for, since the conversation would be held up. */
const MAX_WAIT_MS = 10 * 60_000;
/** The rest of the window is left for the model's reply. */
const PROMPT_SHARE = 0.8;
/** How much of a prompt that was too long is tried next, if the server does not state its window. */
const TRIM_FACTOR = 0.6;

export interface StepPlan extends Omit<StepRequest, "messages" | "text"> {
  readonly takesAudio: boolean | undefined;
  /** Taken by the system prompt and the tools' descriptions. */
  readonly preambleTokens: number;
  readonly window: KnownWindow;
  readonly scheduler: SchedulerLike;
}

/**
 * Takes the next step. If the server refuses it, this tries again for as long as there is something
 * to change: a shorter prompt, fewer files, or a later time.
 */
export async function tryStep(plan: StepPlan, progress: Progress, run: Run): Promise<Step> {
  const text = new StepText(progress.stepCount + 1, run.emit);
  const backoffs = [...BACKOFF_MS];
  let prompt = promptOf(plan, progress, run);
  let wasTrimmed = false;
  for (;;) {
    progress.transcript = prompt.transcript;
    const step = await takeStep({ ...plan, text, messages: prompt.messages }, run);
    const sentTokens = prompt.tokens + plan.preambleTokens;
    const [fileKind] = fileKindsIn(prompt.messages);
    // Files are measured too roughly to learn from.
    if (wasTrimmed && step.error === undefined && !fileKind)
      plan.window.lowerTo(Math.max(progress.contextTokens, Math.ceil(sentTokens / PROMPT_SHARE)));
    if (step.error === undefined || run.context.signal.aborted) return step;

    const refusal = refusalOf(step.error);
    if (refusal.cause === "too_long") {
      progress.contextTokens = smallerWindow(sentTokens, refusal.windowTokens);
      const shorter = promptOf(plan, progress, run);
      if (shorter.tokens >= prompt.tokens) return step;
      [prompt, wasTrimmed] = [shorter, true];
    } else if (refusal.cause === "content" && fileKind) {
      progress.refusedFiles = [...progress.refusedFiles, fileKind];
      prompt = promptOf(plan, progress, run);
    } else if (refusal.cause === "passing" && backoffs.length > 0) {
      const [backoff = 0] = backoffs.splice(0, 1);
      const waitMs = refusal.waitMs ?? backoff;
      if (waitMs > MAX_WAIT_MS) return step;
      await pause(waitMs, plan.scheduler, run);
    } else return step;
    const fields = { runId: run.context.runId, cause: refusal.cause, tokens: prompt.tokens };
    run.logger.info(fields, "The model's server refused a call, so it is tried again");
  }
}

function promptOf(plan: StepPlan, progress: Progress, { request }: Run): Fitted {
  const { transcript, refusedFiles, contextTokens } = progress;
  return fit(
    toMessages(request, plan.takesAudio, refusedFiles),
    refusedFiles.includes("image") ? mapAdded(transcript, (it) => withoutImages(it)) : transcript,
    contextTokens * PROMPT_SHARE - plan.preambleTokens,
  );
}

/** A stated window is no help if the prompt already seemed to fit it. */
function smallerWindow(sentTokens: number, statedTokens = Infinity): number {
  const sentWindow = sentTokens / PROMPT_SHARE;
  return statedTokens < sentWindow ? statedTokens : Math.floor(sentWindow * TRIM_FACTOR);
}

/** Rejects if the run ends first. */
async function pause(ms: number, scheduler: SchedulerLike, run: Run): Promise<void> {
  const { signal } = run.context;
  const over = firstValueFrom(race(timer(ms, scheduler), fromEvent(signal, "abort")));
  if (ms > 0) run.emit({ type: "agent_update", retryInMs: ms });
  await over;
  signal.throwIfAborted();
}
