import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runProgram } from "@underway/runtime";
import { Command, InvalidArgumentError, Option } from "commander";
import { chaos } from "./chaos.ts";
import { clusterChaos } from "./cluster/cluster.ts";
import { incidentChaos, type IncidentName, INCIDENTS } from "./incidents/incidents.ts";
import { hasOwnMounts, runWithOwnMounts } from "./incidents/small-disk.ts";
import { formatReport } from "./report.ts";
import { soak } from "./soak/soak.ts";

const CHAOS_RUNS = 1000;
const SOAK_RUNS = 10_000;
const INCIDENT_RUNS = 600;
const ALL_INCIDENTS = Object.keys(INCIDENTS) as IncidentName[];

function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number of up to nine digits.");
}

await runProgram(async (signal) => {
  const flags = new Command("chaos")
    .description("Kills Underway on failing platforms, and judges what the chats are left with.")
    .option("--seed <number>", "decides the requests, faults and kills", wholeNumber, 1)
    .option(
      "--runs <count>",
      `${CHAOS_RUNS} by default, ${INCIDENT_RUNS} with incidents, or ${SOAK_RUNS} in a soak`,
      wholeNumber,
    )
    .option("--kills <count>", "how many processes to kill", wholeNumber, 50)
    .addOption(new Option("--soak", "look for leaks in one process instead").conflicts("kills"))
    .addOption(
      new Option(
        "--cluster",
        "kill and pause nodes that share Redis, and then Redis, instead",
      ).conflicts(["kills", "runs", "soak"]),
    )
    .addOption(
      new Option(
        "--incidents [names...]",
        "revoke the tokens, step the clock and fill the disk instead",
      )
        .choices(ALL_INCIDENTS)
        .conflicts(["kills", "soak", "cluster"]),
    )
    .option("--keep", "keep the log, the store and the evidence even after a pass")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .parse()
    .opts<{
      seed: number;
      runs?: number;
      kills: number;
      soak?: true;
      cluster?: true;
      incidents?: true | IncidentName[];
      keep?: true;
    }>();

  const incidents = flags.incidents === true ? ALL_INCIDENTS : flags.incidents;
  if (incidents?.includes("disk") && !hasOwnMounts()) {
    const again = [import.meta.filename, ...process.argv.slice(2)];
    process.exitCode = await runWithOwnMounts(again, signal);
    return;
  }

  const dir = await mkdtemp(join(tmpdir(), "underway-chaos-"));
  console.error(`Seed ${flags.seed}, working in ${dir}`);
  const startedAt = Date.now();
  const runs = flags.runs ?? (flags.soak ? SOAK_RUNS : incidents ? INCIDENT_RUNS : CHAOS_RUNS);
  const options = { ...flags, runs, dir, signal };
  const check = flags.cluster ? clusterChaos : flags.soak ? soak : chaos;
  const { figures, violations } = await (incidents
    ? incidentChaos({ ...options, incidents })
    : check(options));
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  console.log(formatReport({ figures: { seconds, ...figures }, violations }));
  if (violations.length > 0) throw new Error(`Violations: ${violations.length}. See ${dir}.`);
  if (!flags.keep) await rm(dir, { recursive: true });
});
