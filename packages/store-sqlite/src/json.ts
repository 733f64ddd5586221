export function encode(value: unknown): string {
  return JSON.stringify(value ?? null);
}

/** One garbled record reads as `null`, so that it costs its table nothing else. */
export function decode(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
