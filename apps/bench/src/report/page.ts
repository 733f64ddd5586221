import { readFileSync, writeFileSync } from "node:fs";
import { crowdChart } from "./chart.ts";
import type { Report } from "./report.ts";
import { formatScalingSummary, formatSummary } from "./summary.ts";

const PAGE = new URL("../../../../docs/benchmark.md", import.meta.url);
const CHART = new URL("benchmark.svg", PAGE);

/** Rewrites the manual's table with its chart, and its line on scaling, each if it was measured. */
export function rewritePage(report: Report): void {
  if (report.samples.length > 0) {
    rewriteBlock("comparison", formatSummary(report));
    writeFileSync(CHART, crowdChart(report.samples));
  }
  if (report.scaling.length > 0) rewriteBlock("scaling", formatScalingSummary(report));
}

function rewriteBlock(name: string, content: string): void {
  const page = readFileSync(PAGE, "utf8");
  const [opening, closing] = [`<!-- ${name}:start -->`, `<!-- ${name}:end -->`];
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start) {
    throw new Error(`docs/benchmark.md needs ${opening} and then ${closing}.`);
  }
  writeFileSync(PAGE, [page.slice(0, start) + opening, content, page.slice(end)].join("\n\n"));
}
