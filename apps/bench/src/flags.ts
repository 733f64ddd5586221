import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { userPath } from "@underway/runtime";
import { Command, InvalidArgumentError, Option } from "commander";
import { GROWTH } from "./growth.ts";
import { LIMITS, type Limits } from "./platforms.ts";
import { START_UP } from "./start-up.ts";
import { SUBJECTS } from "./subjects.ts";
import { WORKLOADS } from "./workloads.ts";

export const SCALING = "scaling";

export interface Flags {
  readonly runs: number;
  readonly only: readonly string[];
  readonly subjects: readonly string[];
  readonly limits: Limits;
  readonly json?: string;
  readonly docs?: true;
}

export function readFlags(): Flags {
  const compared = [...WORKLOADS.map(({ name }) => name), ...GROWTH, START_UP];
  const parts = [...compared, SCALING];
  const command = new Command("bench")
    .description("Measures Underway beside its peers, from what a strict local server saw.")
    .option("--runs <count>", "how many runs the medians are of", runCount, 3)
    .addOption(namesOption("--only <workloads>", parts))
    .addOption(namesOption("--skip <workloads>", parts).default([], "none"))
    .addOption(
      namesOption(
        "--subjects <names>",
        SUBJECTS.map(({ name }) => name),
      ),
    )
    .addOption(
      new Option("--limits <reading>", "the servers' rate limits")
        .choices(LIMITS)
        .default("published"),
    )
    .option("--json <file>", "also write every run's figures to a file", writablePath)
    .addOption(
      new Option("--docs", "rewrite the figures and the chart of docs/benchmark.md").conflicts([
        "subjects",
        "limits",
      ]),
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .parse();
  const { skip, ...flags } = command.opts<Flags & { skip: readonly string[] }>();
  const only = flags.only.filter((name) => !skip.includes(name));
  const chosen = compared.filter((name) => only.includes(name)).length;
  if (flags.docs && chosen > 0 && chosen < compared.length) {
    command.error("error: --docs takes everything, --only scaling or --skip scaling.");
  }
  return { ...flags, only };
}

function runCount(text: string): number {
  if (/^[1-9]\d?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 1 to 99.");
}

function namesOption(flag: string, known: readonly string[]): Option {
  const choices = `some of ${known.join(", ")}, with commas between`;
  return new Option(flag, choices).default(known, "all").argParser((text) => {
    const names = text.split(",").map((name) => name.trim());
    if (names.every((name) => known.includes(name)))
      return known.filter((name) => names.includes(name));
    throw new InvalidArgumentError(`It must be ${choices}.`);
  });
}

/** Checked first, since the file is written only after minutes of measuring. */
function writablePath(text: string): string {
  const path = userPath(text);
  try {
    accessSync(dirname(path), constants.W_OK);
    return path;
  } catch {
    throw new InvalidArgumentError(`The folder ${dirname(path)} is missing, or cannot be written.`);
  }
}
