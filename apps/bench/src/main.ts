import { setMaxListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { runProgram, UsageError } from "@underway/runtime";
import { readFlags, SCALING } from "./flags.ts";
import { measureGrowth } from "./growth.ts";
import { measure } from "./measure.ts";
import { installGrammyStream } from "./node22.ts";
import { rewritePage } from "./report/page.ts";
import { type Report, toJson } from "./report/report.ts";
import { formatSummary } from "./report/summary.ts";
import { formatComparison, formatScaling } from "./report/tables.ts";
import type { Sample } from "./results.ts";
import { scalingRows } from "./scaling/rows.ts";
import { measureStartUp, START_UP } from "./start-up.ts";
import { HOST, SUBJECTS } from "./subjects.ts";
import { judge } from "./targets.ts";
import { WORKLOADS } from "./workloads.ts";

const GRAMMY_STREAM = "grammy-stream";

function describeMachine(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? process.arch}`;
  return `${processor}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()} and Node ${process.versions.node}`;
}

await runProgram(async (signal) => {
  const { runs, only, limits, json, docs, subjects: names } = readFlags();
  // Every trial waits on it.
  setMaxListeners(0, signal);
  const workloads = WORKLOADS.filter(({ name }) => only.includes(name));
  const wantsGrammy =
    names.includes(GRAMMY_STREAM) && workloads.some(({ platform }) => platform === "telegram");
  const absence = wantsGrammy ? installGrammyStream() : undefined;
  if (absence) console.error(`Leaving out ${GRAMMY_STREAM}, as ${absence}.`);
  const leftOut: Report["leftOut"] = absence ? { [GRAMMY_STREAM]: absence } : {};
  const subjects = SUBJECTS.filter(({ name }) => names.includes(name) && !(name in leftOut));

  // First, while this process's heap holds nothing else.
  if (only.includes(SCALING)) console.error("Scaling");
  const scaling = only.includes(SCALING) ? await scalingRows() : [];
  const samples: Sample[] = [];
  for (let run = 1; run <= runs && only.some((name) => name !== SCALING); run++) {
    console.error(`Run ${run} of ${runs}`);
    if (only.includes(START_UP)) samples.push(...(await measureStartUp(subjects, signal)));
    samples.push(...(await measure(workloads, subjects, { limits, seed: run, signal })));
    if (names.includes(HOST)) samples.push(...(await measureGrowth(only, limits, signal)));
  }
  if (samples.length + scaling.length === 0) {
    throw new UsageError("None of these subjects runs under any of these workloads.");
  }

  const report: Report = {
    date: new Date().toISOString().slice(0, 10),
    machine: describeMachine(),
    limits,
    runs,
    workloads: only,
    leftOut,
    samples,
    targets: judge(samples, subjects, limits),
    scaling,
  };
  const parts = [formatComparison, formatScaling, formatSummary].map((format) => format(report));
  console.log(parts.filter(Boolean).join("\n\n"));
  if (json) writeFileSync(json, toJson(report));
  if (docs) rewritePage(report);
});
