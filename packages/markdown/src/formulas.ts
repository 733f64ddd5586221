import type { StateBlock, StateInline } from "markdown-it";
import { lineAt, matchAt } from "./source.ts";

/** A display formula longer than this is read as ordinary Markdown. */
const MAX_FORMULA_LINES = 100;

// Each pattern gives up at the next opener of its kind, so a run of openers takes linear time.
const DOUBLE_DOLLARS = /\$\$[^$`]+\$\$/y;
const DOLLARS = /\$(?![\s$])(?:[^$`\\\n]|\\.)+(?<!\s)\$(?![a-z\d])/iy;
/** With spaces inside the dollars, a line break, or a letter after them. It must look like TeX. */
const LOOSE_DOLLARS = /\$(?:[^$`\\]|\\[^])+\$(?!\d)/y;
const TEX = /\\[a-z]{2}|\\[{},;!|]|[})][_^]|[_^]\{|^\$ .*[=^_].* \$$/i;
const PARENTHESES = /\\\((?:[^\\`]|\\[^()])+\\\)/y;
const BRACKETS = /\\\[(?:[^\\`]|\\[^[\]])+\\\]/y;
const ENVIRONMENT = /\\begin\{([a-z]+\*?)\}(?:(?!\\begin\{\1\})[^`]){0,4096}?\\end\{\1\}/iy;

/** A dollar that is escaped or ends something, as in `5$`, `^a.*$` and `share$`. */
const NOT_AN_OPENER = /(?<=\\)\$|(?<=[\w)\]+]|\.\*)\$(?=[,.;:)]*\s)/y;
/** Prices around markup, as in `**$5** or **4$**`. */
const PRICES = /^\$+\d.*(?:\*\*(?!\w)|(?<!\w)\*\*|~~)|^\$.*\]\(\S*[./]/;
/** Escapes around prose, as in `\[1\]` and `\(see above\)`. */
const ESCAPED_PROSE =
  /^\\(?:\[\d[\d ,.]*|[[(](?!sin|cos|tan|log)\p{L}{3}[\p{L}\p{N} ,.]*)\\[\])]$/u;

/** Opens a display formula at the start or the end of a line. `$$5` is a price. */
const OPENER = /^(?:\$\$(?!\d[\d.,]*(?:\s|$))|\\\[|\\begin\{[a-z]+\*?\})|(?<=\s)(?:\$\$|\\\[)$/i;

/** The formula that starts here, if one does. */
export function formulaAt(state: StateInline): string | undefined {
  if (state.src[state.pos] === "\\") {
    const formula =
      matchAt(PARENTHESES, state) ?? matchAt(BRACKETS, state) ?? matchAt(ENVIRONMENT, state);
    return formula === undefined || ESCAPED_PROSE.test(formula) ? undefined : formula;
  }
  if (matchAt(NOT_AN_OPENER, state)) return undefined;
  const formula = matchAt(DOUBLE_DOLLARS, state) ?? matchAt(DOLLARS, state) ?? looseFormula(state);
  return formula === undefined || PRICES.test(formula) ? undefined : formula;
}

function looseFormula(state: StateInline): string | undefined {
  const text = matchAt(LOOSE_DOLLARS, state) ?? "";
  return TEX.test(text) && !text.includes("**") ? text : undefined;
}

/** What closes the display formula that this line leaves open. */
function closerOf(line: string): string | undefined {
  const opener = OPENER.exec(line)?.[0];
  if (opener === undefined) return undefined;
  if (opener === "$$") return line.split("$$").length === 2 ? opener : undefined;
  const closer = opener === "\\[" ? "\\]" : opener.replace("begin", "end");
  return line.includes(closer) ? undefined : closer;
}

/** Keeps a formula of several lines together, even where a line looks like a list or a rule. */
export function displayFormula(
  state: StateBlock,
  start: number,
  end: number,
  silent: boolean,
): boolean {
  const first = lineAt(state, start).trimEnd();
  const closer = closerOf(first);
  if (closer === undefined) return false;
  const opensLine = /^(?:\$\$|\\)/.test(first);
  // After prose, the formula is part of the paragraph, and so does not interrupt it.
  if (silent && !opensLine) return false;
  const spansBlankLines = state.level === 0 && /^(?:\$\$|\\\[|\\begin\S+)$/.test(first);

  let next = start + 1;
  let closed = false;
  let line = "";
  for (; next < end && !closed; next++) {
    line = lineAt(state, next).trimEnd();
    const breaks = line === "" ? !spansBlankLines : (state.sCount[next] ?? 0) < state.blkIndent;
    if (breaks || next - start > MAX_FORMULA_LINES) return false;
    closed = line.includes(closer);
    // Two lines that both end in `$$` may be prices.
    if (closed && !opensLine && !line.startsWith(closer)) return false;
    if (closed ? line.split(closer).length > 2 : /^(?:\\\[|```|#+ )/.test(line)) return false;
  }
  if (!closed && !(state.env["growing"] === true && next === state.lineMax)) return false;
  if (silent) return true;

  const hasProse = !opensLine || (closed && !line.endsWith(closer));
  const token = state.push(hasProse ? "inline" : "literal", "", 0);
  token.content = state.getLines(start, next, state.blkIndent, false).trim();
  token.map = [start, next];
  token.meta = { formula: true };
  state.line = next;
  return true;
}
