import { score } from "./score.ts";
import { median, percentile } from "./statistics.ts";
import type { Observation } from "./trial.ts";

/** Each figure's heading. Times are in seconds. */
export const METRICS = {
  firstLine: "first line p50",
  lastFirstLine: "latest first line",
  freeze: "longest freeze",
  staleness: "staleness p95",
  finalLag: "final lag p95",
  once: "once",
  lost: "words lost",
  rateLimited: "429s",
  cpuSeconds: "CPU seconds",
  peakMegabytes: "peak MB",
  answerRate: "answers a second",
  longestBlock: "longest block",
  storeWrites: "bytes stored per byte",
  firstPoll: "start to first poll",
  idleMegabytes: "idle MB",
} as const;
export type Metric = keyof typeof METRICS;

/** One run of one subject under one workload. */
export interface Sample {
  readonly workload: string;
  readonly subject: string;
  readonly figures: Partial<Record<Metric, number>>;
  /** One for each answer. */
  readonly finalLags: readonly number[];
}

export function summarise(observation: Observation): Pick<Sample, "figures" | "finalLags"> {
  const scores = observation.answers.map(score);
  const firstLines = scores.map(({ firstLine }) => firstLine);
  const finalLags = scores.map(({ finalLag }) => finalLag);
  const figures = {
    firstLine: median(firstLines),
    lastFirstLine: Math.max(...firstLines),
    freeze: Math.max(...scores.map(({ freeze }) => freeze)),
    staleness: percentile(
      scores.flatMap(({ staleness }) => staleness),
      0.95,
    ),
    finalLag: percentile(finalLags, 0.95),
    once: scores.filter(({ once }) => once).length,
    lost: scores.reduce((sum, { lost }) => sum + lost, 0),
    rateLimited: observation.rateLimited,
    cpuSeconds: observation.usage.cpuSeconds,
    peakMegabytes: observation.usage.peakMegabytes,
  };
  return { figures, finalLags };
}

/** A figure in each run. Empty if it was not measured. */
export function runsOf(
  samples: readonly Sample[],
  workload: string,
  subject: string,
  metric: Metric,
): number[] {
  return samples
    .filter((sample) => sample.workload === workload && sample.subject === subject)
    .flatMap(({ figures }) => figures[metric] ?? []);
}
