import type { StateInline } from "markdown-it";

/** In a `url` an escape is still read, since models write `\_` there. In a `path` none is. */
type Kind = "url" | "path";

/** Punctuation that no space follows. */
const STOPS = "，。、；：！？（）「」—";
const URL_CHAR = String.raw`[^\s<>"\x60()[\]${STOPS}]`;
const URL = String.raw`(?:(?<=[a-z\d]):\/\/|(?<![a-z\d])www\.)(?:${URL_CHAR}|\(${URL_CHAR}*\)|\[${URL_CHAR}*\](?!\())+`;

const PATH_CHAR = String.raw`[^\s<>"\x60\\[\]${STOPS}]`;
const ROOT = String.raw`(?<![a-z\d\\])(?:[a-z]:|%\w{1,64}%|\$env:\w{1,64}|\\\\[\w.$?-]{1,64}|(?<![.)\]])(?:\.\.?|~)(?=\\\S))`;
/** A folder's name may have up to four words, as in `Program Files (x86)`. */
const FOLDER = String.raw`${PATH_CHAR}*|[\w.-]+(?: (?:[\w-][\w.-]*|\(\w+\))){1,3}`;
const WINDOWS_PATH = String.raw`${ROOT}\\(?:(?:${FOLDER})\\)*${PATH_CHAR}*`;
/** Anything printable but a space, a backtick or an angle bracket. */
const ASCII = "[!-;=?-_a-~]";
/** No letter can be escaped, so a word with `\d` in it is a path, a pattern or TeX. */
const BACKSLASH_WORD = String.raw`(?<!${ASCII})(?=${ASCII}*?(?<!\\)\\[a-z])(?!${ASCII}*\]\()${ASCII}+`;

const ADDRESSES: readonly (readonly [Kind, RegExp])[] = [
  ["path", new RegExp(BACKSLASH_WORD, "gi")],
  ["path", new RegExp(WINDOWS_PATH, "gi")],
  ["url", new RegExp(URL, "gi")],
];
const HINT = /:\/\/|www\.|\\/i;

const found = new WeakMap<StateInline, readonly (Kind | undefined)[]>();

function findAddresses(text: string): (Kind | undefined)[] {
  if (!HINT.test(text)) return [];
  const kinds = Array<Kind | undefined>(text.length);
  for (const [kind, pattern] of ADDRESSES) {
    for (const { 0: address, index } of text.matchAll(pattern)) {
      // Marks before a word may open emphasis around it.
      const marks = /^[("']*[*_~]*/.exec(address)?.[0].length ?? 0;
      kinds.fill(kind, index + marks, index + address.length);
    }
  }
  return kinds;
}

/** The kind of address that the parser's position is inside, if any. */
export function addressAt(state: StateInline): Kind | undefined {
  // Chinese and Japanese go on after an address without a space.
  if (state.src[state.pos] === "*" && state.src.charAt(state.pos - 1) > "\u2E7F") return undefined;
  const kinds = found.get(state) ?? findAddresses(state.src);
  found.set(state, kinds);
  return kinds[state.pos];
}
