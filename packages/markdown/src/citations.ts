import type { StateInline } from "markdown-it";
import { matchAt } from "./source.ts";

/** `[1]` or `[S1]`, unless it is the label of a link with a target of its own. */
const CITATION = /\[(\p{L}{0,10} ?\d{1,3})\](?!\(|\[(?!\p{L}{0,10} ?\d{1,3}\]))/uy;

/**
 * Reads a citation by itself, brackets and all. CommonMark takes `[1][2]` for one link, labelled
 * "1", to source 2.
 */
export function citation(state: StateInline, silent: boolean): boolean {
  const text = silent || state.linkLevel > 0 ? undefined : matchAt(CITATION, state);
  if (text === undefined) return false;
  const label = state.md.utils.normalizeReference(text.slice(1, -1));
  const source = state.env.references?.[label];
  const isFollowed = state.src[state.pos + text.length] === "[";
  // `[Python 3][1]` is an ordinary link.
  if (!/^\d/.test(label) && !(source && (isFollowed || state.src[state.pos - 1] === "]"))) {
    return false;
  }
  if (source) {
    const open = state.push("link_open", "a", 1);
    open.attrSet("href", source.href);
    open.attrSet("title", source.title);
    open.meta = { label };
    state.pending += text;
    state.push("link_close", "a", -1);
  } else if (isFollowed || state.src[state.pos - 1] === "]") state.pending += text;
  else return false;
  state.pos += text.length;
  return true;
}
