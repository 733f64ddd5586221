// Reading the source at the parser's position.
import type { StateBlock, StateInline } from "markdown-it";

/** What a sticky pattern matches here, if that ends within the text that is being parsed. */
export function matchAt(pattern: RegExp, state: StateInline): string | undefined {
  pattern.lastIndex = state.pos;
  const text = pattern.exec(state.src)?.[0];
  return text !== undefined && state.pos + text.length <= state.posMax ? text : undefined;
}

/** A line without its indentation and the markers of the quotes around it. */
export function lineAt(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}
