const MAX_FINISHED_CALLS = 100;

/**
 * The eviction rule of every history of tool calls. The list runs from least to most recently
 * used: what is `used` joins or moves to its end, and what no longer fits leaves at its start.
 */
export function keepRecent<Item>(items: readonly Item[], used: readonly Item[]): Item[] {
  const moved = new Set(used);
  return [...items.filter((item) => !moved.has(item)), ...used].slice(-MAX_FINISHED_CALLS);
}
