/** By nearest rank, so the result is always a value that was measured. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => (a === b ? 0 : a - b));
  return sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;
}

export function median(values: readonly number[]): number {
  const middle = values.toSorted((a, b) => (a === b ? 0 : a - b))[values.length >> 1] ?? NaN;
  return (percentile(values, 0.5) + middle) / 2;
}
