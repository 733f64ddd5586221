import type { AgentContext, Json } from "@underway/core";
import { continueAfter } from "./continuation.ts";
import { outputWithoutImages, withoutImages } from "./messages.ts";
import { initialProgress, type Progress, PROGRESS_FORMAT } from "./progress.ts";

const IMAGE_LOST = "An image was lost in a restart.";

/** Stores how far the run has come. A tool's images are left out, or each step would store them again. */
export async function checkpoint(progress: Progress, context: AgentContext): Promise<void> {
  if (!context.checkpoint || context.signal.aborted) return;
  const { transcript, open } = progress;
  const added = transcript.added.map((block) => ({
    ...block,
    messages: block.messages.map((message) => withoutImages(message, IMAGE_LOST)),
  }));
  const calls = (open?.calls ?? []).map((call) => ({
    ...call,
    told: call.told && outputWithoutImages(call.told, IMAGE_LOST),
  }));
  const value: Progress = {
    ...progress,
    transcript: { ...transcript, added },
    open: open && { ...open, calls },
  };
  await context.checkpoint(value as unknown as Json, { canContinue: true });
}

/**
 * Where a run starts from. Nothing tells what another kind of agent had done before its checkpoint,
 * so from one of those there is no start, unless a person has asked for it.
 */
export function startingPoint({ resumed, continued }: AgentContext): Progress | undefined {
  if (resumed === undefined) return initialProgress();
  const isOwn = (resumed as { format?: unknown } | null)?.format === PROGRESS_FORMAT;
  if (!isOwn && !continued) return undefined;
  const progress = isOwn ? (resumed as unknown as Progress) : initialProgress();
  if (continued) continueAfter(continued, progress);
  return progress;
}
