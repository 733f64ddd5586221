import type { StateInline } from "markdown-it";
import type { Span } from "./document.ts";
import { merge } from "./spans.ts";

/** A `[` further than this from the end is no longer expected to become a link. */
const MAX_OPEN_LABEL = 300;
/** How much of an unfinished link target or formula is waited for. */
const MAX_OPEN_TARGET = 4096;

const OPEN_TARGET = /^(?:\(\s*(?:<[^>\n]*>?|[^\s<]\S*)?(?:\s+["'(].*)?|\[[^\]\n]*)?$/;
const OPEN_AUTOLINK = /^<(?:h(?:t(?:t(?:ps?)?)?)?|[a-z][a-z\d+.-]+:[^\s<>]*)?$/i;
const OPEN_FORMULA =
  /^(?:\$\$(?!\d)[^$]*\$?|\$(?=[^$\n]*(?:\\[a-z{]|[_^]\{))[^\d$\n][^$\n]*|\\\((?!.*\\\)).*|\\\[(?!.*\\\]).*|\\begin\{.*)$/s;
const OPEN_TAG = /^<[a-z][\w:.-]*\s[^<>\n=]*=(?:"[^"\n]*"|[^<>\n"])*(?:"[^"\n]*)?$/i;

/** Whether these rules apply: the text may still grow, and this is not a finished link's label. */
function isOpen(state: StateInline): boolean {
  return state.env["open"] === state.src && state.posMax === state.src.length;
}

function restOf(state: StateInline, from: number): string | undefined {
  return state.posMax - from > MAX_OPEN_TARGET ? undefined : state.src.slice(from);
}

/** Drops from the end of a text whatever the next character could give another meaning. */
export function withoutLooseEnd(text: string): string {
  let end = text.length;
  while (end > 0 && "*_~\\".includes(text.charAt(end - 1))) end--;
  const entity = /&#?[a-z\d]*$/i.exec(text.slice(Math.max(0, end - 33), end));
  return text.slice(0, end - (entity?.[0].length ?? 0));
}

/** Drops a bare URL from the very end, since chat clients would link the half that has come. */
export function withoutHalfUrl(spans: readonly Span[]): readonly Span[] {
  const last = spans.at(-1);
  if (!last || last.code || last.link !== undefined) return spans;
  let word = last.text.length;
  while (word > 0 && /[!-~]/.test(last.text.charAt(word - 1))) word--;
  const url = last.text.slice(word).search(/https?:(?:\/\/|\/?$)/i);
  if (url < 0) return spans;
  return merge([...spans.slice(0, -1), { ...last, text: last.text.slice(0, word + url) }]);
}

function openCodeSpan(state: StateInline): boolean {
  const runs = /`+/g;
  runs.lastIndex = state.pos;
  const opener = runs.exec(state.src)?.[0] ?? "";
  let end = state.posMax;
  for (let run = runs.exec(state.src); run; run = runs.exec(state.src)) {
    if (run[0] === opener) return false;
    if (runs.lastIndex === state.posMax) end = run.index;
  }
  const code = state.src.slice(state.pos + opener.length, end);
  // A backtick that is still open after a whole line is taken to be a stray one.
  if (code.includes("\n")) return false;
  state.push("code_inline", "code", 0).content = code.trim();
  return true;
}

/** Reads an unclosed code span, formula or tag to the end, and waits on what may be a `__name__`. */
export function unfinishedCode(state: StateInline, silent: boolean): boolean {
  if (silent || !isOpen(state)) return false;
  const rest = restOf(state, state.pos) ?? "";
  if (rest.startsWith("`")) {
    if (!openCodeSpan(state)) return false;
  } else if (OPEN_FORMULA.test(rest) || OPEN_TAG.test(rest)) state.pending += rest;
  else if (!/^__\w+$/.test(rest)) return false;
  state.pos = state.posMax;
  return true;
}

function openLink(state: StateInline): boolean {
  const { src, pos, posMax } = state;
  const bracket = src[pos] === "!" ? pos + 1 : pos;
  if (src[bracket] !== "[") return false;
  const labelEnd = state.md.helpers.parseLinkLabel(state, bracket, false);
  const isIndex = /[\w\]]/.test(src.charAt(pos - 1)) && bracket === pos;

  if (labelEnd < 0) {
    if (isIndex || posMax - pos > MAX_OPEN_LABEL || src.includes("\n", pos)) return false;
    state.pos = bracket + 1;
    return true;
  }
  const target = restOf(state, labelEnd + 1);
  if (target === undefined || !OPEN_TARGET.test(target)) return false;
  if (isIndex && !target.startsWith("(")) return false;
  state.pos = bracket + 1;
  state.posMax = labelEnd;
  state.md.inline.tokenize(state);
  state.pos = state.posMax = posMax;
  return true;
}

/** Shows only the label of an unfinished link or image, and nothing of an unfinished autolink. */
export function unfinishedMarkup(state: StateInline, silent: boolean): boolean {
  if (silent || !isOpen(state)) return false;
  if (!OPEN_AUTOLINK.test(restOf(state, state.pos) ?? "")) return openLink(state);
  state.pos = state.posMax;
  return true;
}

/** Lets emphasis that has not been closed yet run to the end. */
export function closeEmphasis(state: StateInline): boolean {
  if (!isOpen(state)) return false;
  const unmatched = state.delimiters.filter(({ open, token }) => {
    const { type, content } = state.tokens[token] ?? {};
    return open && type === "text" && content !== "";
  });
  for (let index = 0; index < unmatched.length; index++) {
    const at = unmatched[index]?.token ?? 0;
    const [token, next] = state.tokens.slice(at, at + 2);
    if (!token) continue;
    if (token.content === "~~") token.type = "s_open";
    else if (unmatched[index + 1]?.token === at + 1 && next?.content === token.content) {
      token.type = "strong_open";
      next.content = "";
      index++;
    } else if (!/^[./]/.test(next?.content ?? "")) token.type = "em_open"; // Not a glob: `*.ts`.
  }
  return true;
}
