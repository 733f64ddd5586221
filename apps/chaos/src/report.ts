export interface Report {
  readonly figures: Readonly<Record<string, number | string>>;
  /** Empty if it passed. */
  readonly violations: readonly string[];
}

export function formatReport({ figures, violations }: Report): string {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  const rows = Object.entries(figures).map(([name, value]) => `${name.padEnd(width)}  ${value}`);
  return [...rows, "", ...(violations.length > 0 ? violations : ["No violation."])].join("\n");
}
