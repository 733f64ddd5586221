import { EXCUSES, type Finding, isViolation, VIOLATIONS } from "./judge.ts";

export interface Report {
  readonly figures: Readonly<Record<string, number | string>>;
  /** Empty if it passed. */
  readonly violations: readonly string[];
}

/** `figures`, and after them the count of each kind of finding. */
export function reportOn(findings: readonly Finding[], figures: Report["figures"]): Report {
  const counts = [...EXCUSES, ...VIOLATIONS].map((kind): [string, number] => [
    kind,
    findings.filter((finding) => finding.kind === kind).length,
  ]);
  return {
    figures: { ...figures, ...Object.fromEntries(counts) },
    violations: findings.filter(isViolation).map(({ kind, transcript: { platform, asked } }) => {
      return `${kind}: ${platform}, script ${asked.map(({ script }) => script.id).join(", ")}`;
    }),
  };
}

export function formatReport({ figures, violations }: Report): string {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  const rows = Object.entries(figures).map(([name, value]) => `${name.padEnd(width)}  ${value}`);
  return [...rows, "", ...(violations.length > 0 ? violations : ["No violation."])].join("\n");
}
