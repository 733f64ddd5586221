import { type Metric, METRICS, runsOf } from "../results.ts";
import { median } from "../statistics.ts";
import { SUBJECTS } from "../subjects.ts";
import type { Verdict } from "../targets.ts";
import type { Report } from "./report.ts";

const COUNTS = new Set<Metric>(["once", "lost", "rateLimited", "peakMegabytes", "idleMegabytes"]);
const RATIOS: readonly Metric[] = [
  "firstLine",
  "staleness",
  "finalLag",
  "cpuSeconds",
  "firstPoll",
  "idleMegabytes",
];

/** The comparison with the peers as Markdown, which also reads well in a terminal. Empty if not run. */
export function formatComparison(report: Report): string {
  if (report.samples.length === 0) return "";
  return [
    targets(report),
    ratios(report),
    ...report.workloads.map((workload) => medians(report, workload)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The same for the scaling rows. */
export function formatScaling(report: Report): string {
  const rows = report.scaling.map((row) => [row.name, row.figure, row.target, outcome(row.met)]);
  if (rows.length === 0) return "";
  const figures = table("scaling", ["measure", "figure", "target", "result"], rows);
  return `${figures}\n\n${provenance(report)} ${tally(report.scaling)}`;
}

export function provenance({ date, machine }: Report): string {
  return `Measured on ${date} with ${machine}.`;
}

export function tally(verdicts: readonly { readonly met: boolean }[]): string {
  return `Targets met: ${verdicts.filter(({ met }) => met).length} of ${verdicts.length}.`;
}

function targets(report: Report): string {
  const judged = new Set(
    report.targets.flatMap(({ verdicts }) => verdicts.map((it) => it.subject)),
  );
  const names = SUBJECTS.map(({ name }) => name).filter((name) => judged.has(name));
  const rows = report.workloads
    .flatMap((workload) => report.targets.filter((target) => target.workload === workload))
    .map(({ workload, metric, words, verdicts }) => [
      `${workload}, ${METRICS[metric]}`,
      words,
      ...names.map((name) =>
        formatVerdict(
          metric,
          verdicts.find((it) => it.subject === name),
        ),
      ),
    ]);
  return table("Targets", ["measure", "target", ...names], rows);
}

function formatVerdict(metric: Metric, verdict: Verdict | undefined): string {
  if (!verdict) return "";
  const { figure, bound, met } = verdict;
  return `${outcome(met)}: ${formatFigure(metric, figure)} / ${formatFigure(metric, bound)}`;
}

/** Each of our medians as a share of its rival's or, where that does not run, of the baseline's. */
function ratios({ samples, workloads }: Report): string {
  const rows = workloads.flatMap((workload) =>
    SUBJECTS.flatMap(({ name, rival }) => {
      const ran = (subject: string): boolean =>
        samples.some((it) => it.workload === workload && it.subject === subject);
      const other = rival && ran(name) ? [rival, "baseline"].find(ran) : undefined;
      if (!other) return [];
      const cells = RATIOS.map((metric) =>
        formatRatio(
          median(runsOf(samples, workload, name, metric)),
          median(runsOf(samples, workload, other, metric)),
        ),
      );
      return [[workload, `${name} ÷ ${other}`, ...cells]];
    }),
  );
  return table("Ratios", ["workload", "ratio", ...RATIOS.map((metric) => METRICS[metric])], rows);
}

function medians({ samples }: Report, workload: string): string {
  const metrics = Object.keys(METRICS) as Metric[];
  const rows = SUBJECTS.map(({ name }) => [
    name,
    ...metrics.map((metric) =>
      formatFigure(metric, median(runsOf(samples, workload, name, metric))),
    ),
  ]).filter((row) => row.slice(1).some(Boolean));
  return table(workload, ["subject", ...Object.values(METRICS)], rows);
}

function outcome(met: boolean): string {
  return met ? "met" : "**missed**";
}

export function formatFigure(metric: Metric, figure: number): string {
  if (Number.isNaN(figure)) return "";
  return figure === Infinity ? "never" : figure.toFixed(COUNTS.has(metric) ? 0 : 2);
}

function formatRatio(ours: number, theirs: number): string {
  if (Number.isNaN(ours) || Number.isNaN(theirs)) return "";
  return Number.isFinite(ours + theirs) && theirs > 0 ? (ours / theirs).toFixed(2) : "n/a";
}

/** Empty if it has no rows. */
function table(title: string, header: readonly string[], rows: readonly string[][]): string {
  return rows.length === 0 ? "" : `### ${title}\n\n${grid(header, rows)}`;
}

/** A Markdown table without its empty columns. */
export function grid(header: readonly string[], rows: readonly string[][]): string {
  const columns = header
    .map((heading, place) => [heading, ...rows.map((row) => row[place] ?? "")])
    .filter((cells) => cells.slice(1).some(Boolean))
    .map((cells) => {
      const width = Math.max(3, ...cells.map((cell) => cell.length));
      return cells.map((cell) => cell.padEnd(width)).toSpliced(1, 0, "-".repeat(width));
    });
  const line = (_: unknown, place: number): string =>
    `| ${columns.map((cells) => cells[place]).join(" | ")} |`;
  return Array.from({ length: rows.length + 2 }, line).join("\n");
}
