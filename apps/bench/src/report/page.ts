import { readFileSync, writeFileSync } from "node:fs";
import { crowdChart } from "./chart.ts";
import type { Report } from "./report.ts";
import { formatReport } from "./tables.ts";

const PAGE = new URL("../../../../docs/benchmark.md", import.meta.url);
const CHART = new URL("benchmark.svg", PAGE);
const [START, END] = ["<!-- figures:start -->", "<!-- figures:end -->"];

/** Rewrites the figures in the manual, and its chart. */
export function rewritePage(report: Report): void {
  const page = readFileSync(PAGE, "utf8");
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start)
    throw new Error(`docs/benchmark.md needs ${START} and then ${END}.`);
  writeFileSync(
    PAGE,
    [page.slice(0, start) + START, formatReport(report), page.slice(end)].join("\n\n"),
  );
  writeFileSync(CHART, crowdChart(report.samples));
}
