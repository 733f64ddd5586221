/** Far deeper than any real arguments, and far from the end of the stack. */
const MAX_DEPTH = 100;

/** A frozen copy of plain objects and arrays. Anything else in the value is shared as it is. */
export function frozenCopy<Value>(value: Value): Value {
  const copies = new Map<object, object>();

  function copy(it: unknown, depth: number): unknown {
    if (!isPlain(it) || depth > MAX_DEPTH) return it;
    const known = copies.get(it);
    if (known) return known;
    const made = Array.isArray(it) ? [] : {};
    copies.set(it, made);
    for (const [key, field] of Object.entries(it)) {
      // Assigning would mistake a field named `__proto__` for the prototype.
      Object.defineProperty(made, key, { value: copy(field, depth + 1), enumerable: true });
    }
    return Object.freeze(made);
  }

  return copy(value, 0) as Value;
}

function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === Object.prototype || prototype === null;
}
