// Keeps as typed what CommonMark would damage: addresses, tags, formulas and talk about code.
import type { StateInline } from "markdown-it";
import { addressAt } from "./addresses.ts";
import { formulaAt } from "./formulas.ts";
import { matchAt } from "./source.ts";

/** How far back to look for the emphasis that a mark would close. */
const MAX_OPEN_MARKS = 64;
/** How far ahead to look for a mark that would close it better. */
const MAX_EMPHASIS_CHARS = 300;

function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "iuy");
}

const CODE_TALK = anyOf(
  /(?<![\p{L}\p{N}_])__[a-z\d]\w{0,100}?__(?![a-z\d_])/u, // __init__
  /(?<=[a-z\d])\*(?:(?=[a-z\d])|\*(?=\d))/u, // a*b, x**2
  /(?<![\p{L}\p{N}_])_\w{1,100}_(?=[/@][\w.*]|\.[a-z\d]|\\\w)/u, // _drafts_/a, _me_@host
  /(?<=[\w*.~][/@]|(?:^|\s)\/|\w\.)_+[a-z\d]\w{0,100}?(?:_+(?=\w)|(?<=[a-z\d])(?![a-z\d]))/u, // a/_b
  /(?<!\*)\*(?=\.[a-z\d{*[])/u, // *.ts
  /(?<!\*)\*\*?\/(?=[^\s*]{0,100}(?:\*(?!\*)|\/\*))/u, // **/*.ts
  /(?<=\/)\*\*?(?=\/)/u, // src/**/a
  /(?<=[(["'])\*\*?(?=[)\]"'])/u, // COUNT(*)
);

/** Marks that open nothing where they stand: `src/*`, `.*`, `2*(a+b)`, `x**n`. */
const NEVER_OPENS = anyOf(
  /(?<=[/.\\]|\w[_-])\*+(?![\p{L}\p{N}*`[])/u,
  /(?<=[a-z\d)\]])\*\*?(?=\()/u,
  /(?<=[)\]])(?:\*(?=[a-z\d])|\*\*(?=\d|[a-z]\b))/u,
  /(?<=\^)\*/u,
  /(?<=(?<![a-z'])[a-z\d])\*\*(?=[a-z])/u,
);

const MARKS = /\*+|_+|~+/y;
/** Marks that more of the address follows. */
const INNER_MARKS = /(?:\*+(?!\*)|_+(?!_)|~+(?!~))(?=[\w/\\%=&#?*~@+-]|\.\w)/y;

const VALUE = /"[^"]{0,4096}"|'[^']{0,4096}'|\{[^<`]{0,1000}?\}(?=[\s/>])|[^\s"'<>`]+/u.source;
const TAG = anyOf(
  new RegExp(
    String.raw`<\/?(?!mailto:|tel:)[a-z_][\w:.-]*(?:\s+(?:[*@:#[(]*[a-z][\w:.()[\]-]*\s*=\s*(?:${VALUE})|[a-z][\w:-]*)){0,50}\s*\/?>`,
    "u",
  ),
  /(?<=\w)<(?:[\w ,&'?.:[\]]|\*(?!\*)){1,200}>/u, // Map<*, _T_>
  /<!--[^<`]*?-->|<\?[^<`]*?\?>|<!\[CDATA\[[^`]{0,4096}?\]\]>/u,
);

function literalAt(state: StateInline): string | undefined {
  const char = state.src.charAt(state.pos);
  switch (char) {
    case "<":
      return matchAt(TAG, state);
    case "$":
      return addressAt(state) && /[\w/=]/.test(state.src.charAt(state.pos - 1))
        ? char
        : formulaAt(state);
    case "\\":
      return formulaAt(state) ?? (addressAt(state) === "path" ? char : undefined);
    case "&":
    case "[":
      return addressAt(state) && char;
    case "_":
    case "*":
    case "~":
      return addressAt(state) ? matchAt(INNER_MARKS, state) : matchAt(CODE_TALK, state);
    default:
      return undefined;
  }
}

export function literal(state: StateInline, silent: boolean): boolean {
  const text = literalAt(state);
  // In a link's label, brackets must be counted.
  if (text === undefined || (silent && text === "[")) return false;
  if (!silent) state.pending += text;
  state.pos += text.length;
  return true;
}

/** Whether the next such marks end a word, as the last do in `**see src/** now**`. */
function closesLater({ src, pos }: StateInline, marks: string): boolean {
  const rest = src.slice(pos + marks.length, pos + MAX_EMPHASIS_CHARS);
  const at = rest.indexOf(marks);
  const around = rest.charAt(at - 1) + rest.charAt(at + marks.length);
  return at > 0 && /^[a-z\d][\s.,;:!?]?$/i.test(around);
}

/** Reads marks that may close emphasis but never open it, such as those that end an address. */
export function closingMarks(state: StateInline, silent: boolean): boolean {
  const marks = silent ? undefined : matchAt(MARKS, state);
  if (marks === undefined || !(addressAt(state) ?? matchAt(NEVER_OPENS, state))) return false;
  const marker = marks.charCodeAt(0);
  // The parser takes `~~` as one delimiter, and gives it no length.
  const [units, length] = marks === "~~" ? [[marks], 0] : [marks.split(""), marks.length];
  const opener = state.delimiters
    .slice(-MAX_OPEN_MARKS)
    .findLast((it) => it.marker === marker && (it.length === length || length === 3));
  if (opener?.open && !closesLater(state, marks)) {
    for (const unit of units) {
      state.push("text", "", 0).content = unit;
      const token = state.tokens.length - 1;
      state.delimiters.push({ marker, length, token, end: -1, open: false, close: true });
    }
  } else state.pending += marks;
  state.pos += marks.length;
  return true;
}
