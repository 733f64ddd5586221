import type { Evidence } from "./evidence.ts";
import { EXCUSES, isViolation, judge, VIOLATIONS } from "./judge.ts";
import { reportResumptions } from "./resumptions.ts";

export interface Report {
  readonly figures: Readonly<Record<string, number | string>>;
  /** Empty if it passed. */
  readonly violations: readonly string[];
}

/** `figures`, and after them those of resumed runs and the count of each kind of finding. */
export function reportOn(evidence: readonly Evidence[], figures: Report["figures"]): Report {
  const findings = evidence.flatMap(judge);
  const resumptions = reportResumptions(evidence);
  const counts = [...EXCUSES, ...VIOLATIONS].map((kind): [string, number] => [
    kind,
    findings.filter((finding) => finding.kind === kind).length,
  ]);
  const violations = findings
    .filter(isViolation)
    .map(({ kind, transcript: { platform, asked } }) => {
      return `${kind}: ${platform}, script ${asked.map(({ script }) => script.id).join(", ")}`;
    });
  return {
    figures: { ...figures, ...resumptions.figures, ...Object.fromEntries(counts) },
    violations: [...resumptions.violations, ...violations],
  };
}

export function formatReport({ figures, violations }: Report): string {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  const rows = Object.entries(figures).map(([name, value]) => `${name.padEnd(width)}  ${value}`);
  return [...rows, "", ...(violations.length > 0 ? violations : ["No violation."])].join("\n");
}
