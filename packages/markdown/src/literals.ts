import type { StateBlock, StateInline } from "markdown-it";

/** A display formula longer than this is read as ordinary Markdown. */
const MAX_FORMULA_LINES = 100;

/** `__init__`, `a*b` and `x**2`. */
const CODE_TALK =
  /(?<![\p{L}\p{N}_])__[a-z\d]\w{0,100}?__(?![a-z\d_])|(?<=[a-z\d])\*(?:(?=[a-z\d])|\*(?=\d))/iuy;

// Each pattern gives up at the next opener of its kind, so a run of openers takes linear time.
const DOUBLE_DOLLARS = /\$\$[^$`]+\$\$/y;
const DOLLARS = /\$(?![\s$])(?:[^$`\\\n]|\\.)+(?<!\s)\$(?![a-z\d])/iy;
const PARENTHESES = /\\\((?:[^\\`]|\\[^()])+\\\)/y;
const BRACKETS = /\\\[(?:[^\\`]|\\[^[\]])+\\\]/y;

/** Prices around markup, as in `**$5** or **4$**`, and escapes around prose, as in `\[1\]`. */
const NOT_A_FORMULA =
  /^\$+\d.*(?:\*\*|~~)|^\$.*\]\(|^\\\[[\p{L}\p{N}][\p{L}\p{N} ,.]*\\\]$|^\\\(\p{L}{3}[\p{L}\p{N} ,.]*\\\)$/u;

function matchAt(pattern: RegExp, state: StateInline): string | undefined {
  pattern.lastIndex = state.pos;
  const text = pattern.exec(state.src)?.[0];
  return text !== undefined && state.pos + text.length <= state.posMax ? text : undefined;
}

function literalAt(state: StateInline): string | undefined {
  let formula: string | undefined;
  switch (state.src[state.pos]) {
    case "_":
    case "*":
      return matchAt(CODE_TALK, state);
    case "$":
      if (state.src[state.pos - 1] === "\\") return undefined;
      formula = matchAt(DOUBLE_DOLLARS, state) ?? matchAt(DOLLARS, state);
      break;
    case "\\":
      formula = matchAt(PARENTHESES, state) ?? matchAt(BRACKETS, state);
      break;
    default:
      return undefined;
  }
  return formula === undefined || NOT_A_FORMULA.test(formula) ? undefined : formula;
}

/** Keeps as typed what CommonMark would damage: formulas, `__init__` and `a*b*c`. */
export function literal(state: StateInline, silent: boolean): boolean {
  const text = literalAt(state);
  if (text === undefined) return false;
  if (!silent) state.pending += text;
  state.pos += text.length;
  return true;
}

/** A line without its indentation and the markers of the quotes around it. */
export function lineAt(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

/** Keeps a formula of several lines as typed, even where a line looks like a list or a rule. */
export function displayFormula(
  state: StateBlock,
  start: number,
  end: number,
  silent: boolean,
): boolean {
  const first = lineAt(state, start);
  const closer = /^\$\$(?!\d)/.test(first) ? "$$" : first.startsWith("\\[") ? "\\]" : undefined;
  if (closer === undefined || first.includes(closer, 2)) return false;

  let next = start + 1;
  let closed = false;
  for (; next < end && !closed; next++) {
    const line = lineAt(state, next).trimEnd();
    const outside = (state.sCount[next] ?? 0) < state.blkIndent;
    if (line === "" || outside || next - start > MAX_FORMULA_LINES) return false;
    closed = line.endsWith(closer);
    if (!closed && (line.includes(closer) || /^(?:\\\[|```)/.test(line))) return false;
  }
  if (!closed && !(state.env["growing"] === true && next === state.lineMax)) return false;
  if (silent) return true;

  const token = state.push("literal", "", 0);
  token.content = state.getLines(start, next, state.blkIndent, false).trim();
  token.map = [start, next];
  state.line = next;
  return true;
}
