import type { Evidence } from "./evidence.ts";
import { hasFinished } from "./judge.ts";

const MIN_PERCENT_FINISHED = 90;
/** Among fewer runs, a handful of kills in the middle of a call would decide the share. */
const MIN_CUT_OFF_RUNS = 50;

/**
 * How the runs that make checkpoints came through. Those with an approval are counted apart, since
 * they wait to be cut off and would flatter the share.
 */
export function reportResumptions(evidence: readonly Evidence[]): {
  figures: Record<string, number | string>;
  violations: string[];
} {
  const runs = evidence.flatMap((it) =>
    it.transcripts.flatMap((chat) =>
      chat.asked
        .filter(({ script, stored }) => stored && script.checkpoints)
        .map((request) => ({
          twist: request.script.twist,
          wasResumed: it.trace.resumed.includes(request.script.id),
          hasWritten: it.trace.tool.includes(request.script.id),
          hasFinished: hasFinished(request, chat, it),
        })),
    ),
  );
  const cutOff = runs.filter((it) => it.twist === "none" && (it.wasResumed || !it.hasFinished));
  const finished = cutOff.filter((it) => it.hasFinished).length;
  const approved = runs.filter((it) => it.twist === "approval" && it.wasResumed && it.hasWritten);
  const percent = (100 * finished) / cutOff.length;
  const isTooFew = cutOff.length >= MIN_CUT_OFF_RUNS && percent < MIN_PERCENT_FINISHED;
  return {
    figures: {
      "cut-off runs with checkpoints": cutOff.length,
      "finished by themselves": cutOff.length > 0 ? `${finished} (${percent.toFixed(1)}%)` : 0,
      "resumed runs with an approved call": approved.length,
    },
    violations: isTooFew ? [`under ${MIN_PERCENT_FINISHED}% of the cut-off runs finished`] : [],
  };
}
