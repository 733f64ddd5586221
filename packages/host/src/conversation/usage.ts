// A conversation's tokens and cost.
import type { RunState, Strings } from "@underway/core";
import { fill, usageFigures } from "@underway/core/internal";
import type { Line } from "@underway/core/view";
import type { Memory, TotalUsage } from "../store/conversation-record.ts";

/** The total so far. It has no figures if the memory holds runs that were never counted. */
export function usageOf({ usage, history, latestAsker }: Memory): TotalUsage {
  const isNew = history.length === 0 && latestAsker === undefined;
  return usage ?? (isNew ? { tokens: { input: 0, output: 0 }, costUsd: 0 } : {});
}

/** Adds one run. A figure that a completed run did not report is unknown from then on. */
export function addUsage(total: TotalUsage, { usage, end }: RunState): TotalUsage {
  const { tokens, costUsd } = total;
  const isCutShort = end?.outcome !== "completed";
  const hasTokens = tokens && (isCutShort || usage.inputTokens + usage.outputTokens > 0);
  const hasCost = costUsd !== undefined && (isCutShort || usage.costUsd > 0);
  return {
    ...(hasTokens && {
      tokens: {
        input: tokens.input + usage.inputTokens,
        output: tokens.output + usage.outputTokens,
      },
    }),
    ...(hasCost && { costUsd: costUsd + usage.costUsd }),
    ...((isCutShort || total.isLowerBound) && { isLowerBound: true }),
  };
}

export function usageLines(total: TotalUsage, strings: Strings): Line[] {
  const { tokens: { input = 0, output = 0 } = {}, costUsd = 0, isLowerBound } = total;
  const figures = usageFigures({ inputTokens: input, outputTokens: output, costUsd }, strings);
  if (figures.length === 0) return [];
  const text = isLowerBound ? strings.usedAtLeast : strings.used;
  return [{ text: fill(text, { usage: figures.join(" · ") }) }];
}
