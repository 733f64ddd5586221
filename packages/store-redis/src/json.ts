/** Any text survives as JSON, even a NUL or a lone surrogate, and it never holds a line break. */
export function encode(value: unknown): string {
  return JSON.stringify(value ?? null);
}

/** One garbled value reads as `null`, so that it costs its neighbours nothing. */
export function decode(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
