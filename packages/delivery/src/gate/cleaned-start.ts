/** The start of a growing text that is cleaned for good, so that only the rest is read again. */
export interface CleanedStart {
  readonly source: string;
  /** The white space that must follow `source`. It belongs to the rest. */
  readonly gap: string;
  /** What `source` became. */
  readonly text: string;
}

export const START: CleanedStart = { source: "", gap: "", text: "" };

/** Whether the text still begins with `done`. An agent may have replaced its text. */
export function continues(source: string, done: CleanedStart): boolean {
  // On a long text this is many times quicker than `startsWith`.
  const { length } = done.source;
  return source.slice(0, length) === done.source && source.startsWith(done.gap, length);
}

/** Extends `done` by `fresh`, the next piece of `source`, which became `text`. */
export function extend(
  done: CleanedStart,
  source: string,
  fresh: string,
  text: string,
  gap: string,
): CleanedStart {
  const read = source.slice(0, done.source.length + fresh.length);
  // Text that needed no cleaning is shared. Pieces would each keep an old copy of the source alive.
  const isUntouched = text === fresh && done.text === done.source;
  return { source: read, gap, text: isUntouched ? read : done.text + text };
}
