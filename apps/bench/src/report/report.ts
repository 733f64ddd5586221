import type { Limits } from "../platforms.ts";
import type { Sample } from "../results.ts";
import type { ScalingRow } from "../scaling/rows.ts";
import type { Judged } from "../targets.ts";

/** All that one use of the benchmark found. */
export interface Report {
  readonly date: string;
  readonly machine: string;
  readonly limits: Limits;
  readonly runs: number;
  /** The workloads that were run, in the order in which to show them. */
  readonly workloads: readonly string[];
  /** Why, by subject. */
  readonly leftOut: Readonly<Record<string, string>>;
  readonly samples: readonly Sample[];
  readonly targets: readonly Judged[];
  readonly scaling: readonly ScalingRow[];
}

/** JSON has no infinity. */
export function toJson(report: Report): string {
  return `${JSON.stringify(report, (_, value: unknown) => (value === Infinity ? "never" : value), 2)}\n`;
}
