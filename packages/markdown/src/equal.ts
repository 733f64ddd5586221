function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Deep equality for blocks and their parts. Parts that are shared are not looked into. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], b[key]));
}

/** `next`, with each item replaced by the one at its index in `previous` if they are equal. */
export function reuse<T>(previous: readonly T[], next: readonly T[]): T[] {
  const items = [...next];
  for (let index = sharedStart(previous, next); index < previous.length; index++) {
    const old = previous[index];
    if (old !== undefined && equal(old, next[index])) items[index] = old;
  }
  return items;
}

/** How many items at the start of both lists are the very same. */
export function sharedStart<T>(a: readonly T[], b: readonly T[]): number {
  let count = 0;
  while (count < a.length && count < b.length && a[count] === b[count]) count++;
  return count;
}
