import MarkdownIt, { type StateBlock } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { citation } from "./citations.ts";
import { displayFormula } from "./formulas.ts";
import { closeEmphasis, unfinishedCode, unfinishedMarkup } from "./heal-inline.ts";
import { closingMarks, literal } from "./literals.ts";
import { lineAt } from "./source.ts";

/** Markers nested deeper than this are shown as typed. A quote takes one level and a list two. */
const MAX_LEVELS = 32;
/** A table with more columns is shown as typed. */
const MAX_COLUMNS = 100;

/** The parser as it comes, for the parts of it that `grammar` wraps or turns off. */
export const stock = new MarkdownIt();
stock.block.ruler.enableOnly("table");
const [stockTable] = stock.block.ruler.getRules("");

/** The source of a row's cells. Those beyond `columns` stay in the last, pipes included. */
export function cellsOf(row: string, columns: number): string[] {
  const cells = row.replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  const last = cells.splice(columns - 1).join("|");
  return [...cells, last].map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** The stock rule drops surplus cells, so it reads only the header and each row is kept whole. */
function table(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  if (!stockTable?.(state, start, end, true)) return false;
  const delimiters = lineAt(state, start + 1).match(/:?-+:?/g) ?? [];
  if (delimiters.length > MAX_COLUMNS) return false;
  if (silent) return true;

  const terminators = state.md.block.ruler.getRules("blockquote");
  const rows = [lineAt(state, start).trim()];
  let next = start + 2;
  for (; next < end; next++) {
    const row = lineAt(state, next).trim();
    const indent = (state.sCount[next] ?? 0) - state.blkIndent;
    if (row === "" || indent < 0 || indent >= 4) break;
    if (terminators.some((rule) => rule(state, next, end, true))) break;
    rows.push(row);
  }
  const token = state.push("table", "", 0);
  token.content = rows.join("\n");
  token.info = delimiters.join(" ");
  token.map = [start, next];
  state.line = next;
  return true;
}

/** Takes a line as text before the parser reaches its own limit, where it would drop it. */
function tooDeep(state: StateBlock, start: number): boolean {
  if (state.level < MAX_LEVELS) return false;
  const token = state.push("inline", "", 0);
  token.content = lineAt(state, start).trim();
  token.map = [start, start + 1];
  state.line = start + 1;
  return true;
}

/** The dialect. Link targets come through untouched, to be judged when spans are made. */
export const grammar = new MarkdownIt({ html: false, maxNesting: MAX_LEVELS + 4 });
grammar.use(cjkFriendly);
grammar.validateLink = () => true;
grammar.normalizeLink = (url) => url;
grammar.normalizeLinkText = (url) => url;
grammar.block.ruler.at("table", table, { alt: ["paragraph", "reference"] });
grammar.block.ruler.before("table", "too_deep", tooDeep);
grammar.block.ruler.after("heading", "formula", displayFormula, { alt: ["paragraph"] });
grammar.inline.ruler.before("escape", "literal", literal);
grammar.inline.ruler.before("escape", "unfinished_code", unfinishedCode);
grammar.inline.ruler.before("escape", "closing_marks", closingMarks);
grammar.inline.ruler.before("link", "citation", citation);
grammar.inline.ruler.push("unfinished_markup", unfinishedMarkup);
grammar.inline.ruler2.after("emphasis", "close_emphasis", closeEmphasis);
