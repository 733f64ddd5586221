const MAX_FINISHED_CALLS = 100;

/**
 * Keeps the 100 most recently used items, least recent first. Those in `used` are added or moved to
 * the end.
 */
export function keepRecent<Item>(items: readonly Item[], used: readonly Item[]): Item[] {
  const moved = new Set(used);
  return [...items.filter((item) => !moved.has(item)), ...used].slice(-MAX_FINISHED_CALLS);
}
