import { type Metric, METRICS, runsOf } from "../results.ts";
import { median } from "../statistics.ts";
import { SUBJECTS } from "../subjects.ts";
import type { Report } from "./report.ts";
import { formatFigure, grid, provenance, tally } from "./tables.ts";

/** The figures of each workload that the manual shows. */
const SHOWN: Readonly<Record<string, readonly Metric[]>> = {
  "dm-short": ["firstLine", "staleness"],
  "dm-long": ["staleness", "finalLag"],
  overlap: ["lastFirstLine"],
  "group-3": ["lastFirstLine", "staleness", "freeze", "finalLag"],
  crowd: ["firstLine", "finalLag", "once", "rateLimited", "cpuSeconds", "peakMegabytes"],
  faults: ["finalLag", "lost"],
  discord: ["staleness", "finalLag"],
  slack: ["staleness", "finalLag"],
  burst: ["answerRate", "longestBlock"],
  restart: ["longestBlock"],
  file: ["longestBlock", "storeWrites"],
  "start-up": ["firstPoll", "idleMegabytes"],
};

/** The manual's table of every subject, and the targets that were missed. Empty if none was run. */
export function formatSummary(report: Report): string {
  const { limits, runs, leftOut, samples, targets } = report;
  const names = SUBJECTS.map(({ name }) => name);
  const rows = Object.entries(SHOWN)
    .flatMap(([workload, metrics]) =>
      metrics.map((metric) => [
        `${workload}, ${METRICS[metric]}`,
        ...names.map((it) => formatFigure(metric, median(runsOf(samples, workload, it, metric)))),
      ]),
    )
    .filter((row) => row.slice(1).some(Boolean));
  if (rows.length === 0) return "";

  const misses = targets.flatMap(({ workload, metric, words, verdicts }) => {
    const missed = verdicts
      .filter(({ met }) => !met)
      .map(({ subject, figure }) => `\`${subject}\` has ${formatFigure(metric, figure)}`);
    return missed.length === 0
      ? []
      : `- ${workload}, ${METRICS[metric]} (${words}): ${missed.join(", ")}.`;
  });
  const met = tally(targets.flatMap(({ verdicts }) => verdicts));
  return [
    grid(["measure", ...names], rows),
    ...Object.entries(leftOut).map(([name, why]) => `**${name} was left out**, as ${why}.`),
    `${provenance(report)} Limits: ${limits}. Runs: ${runs}.`,
    misses.length > 0 ? `${met} Missed:\n\n${misses.join("\n")}` : met,
  ].join("\n\n");
}

/** The same for scaling, in a line and its misses. */
export function formatScalingSummary({ scaling }: Report): string {
  const misses = scaling
    .filter(({ met }) => !met)
    .map(({ name, figure, target }) => `- ${name} (${target}): ${figure}.`);
  const met = `At ten times the size, a unit may cost 1.5 times as much. ${tally(scaling)}`;
  return misses.length > 0 ? `${met} Missed:\n\n${misses.join("\n")}` : met;
}
