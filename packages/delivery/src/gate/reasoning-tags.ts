/** The tags that models put round their private notes. */
const TAGS = ["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "antthinking"];

const NAME = `(?:${TAGS.join("|")})`;
const TAG = String.raw`<(?<closes>/)?(?<name>${NAME})(?:[ \t][^<>\n]{0,200}|/)?>`;
const LIST_MARKER = String.raw`(?:[-*+]|\d+[.)])[ \t]`;
const FENCE = String.raw`[ \t>]*(?:${LIST_MARKER}[ \t]*)?(?<fence>\x60{3,}(?![^\n\x60]*\x60)|~{3,})`;

/** Whatever can change how the text after it is read: code of any kind, an escape or a tag. */
const LANDMARK = new RegExp(
  [
    `^${FENCE}`,
    String.raw`(?<=\n\n)(?<indent> {4}|\t)(?![ \t]*${LIST_MARKER})`,
    String.raw`\\[\\\x60<]`,
    String.raw`(?<ticks>\x60+)`,
    TAG,
  ].join("|"),
  "gim",
);
const FENCE_HERE = new RegExp(FENCE, "y");
const ANY_TAG = new RegExp(TAG, "gi");
const NOT_SPACE = /\S/g;
const INDENT_END = /\n(?! {4}|\t)/g;
const TICKS = /`+/g;
/** A stray backtick must not turn the notes on the next line into code. */
const PARAGRAPH_END = new RegExp(String.raw`\n[ \t\r]*\n|\n<${NAME}>`, "gi");

/** The text before a place where a model may open its reasoning. A list's number ends no sentence. */
const BREAK =
  /(?:^\s*|\n ?|(?:(?<!(?:^|\n) *\d+|\b\p{L}\.\p{L}|>\.*)\.|[!?。！？\p{Emoji_Presentation}]) *)$/u;
const MAX_BREAK_CHARS = 16;
/** What follows a tag that a sentence speaks of, as in "<think> is a tag". */
const SPOKEN_OF = /[ \t]\p{Ll}|[,.;:…，、。]/uy;

const UNFINISHED_TAG = /<\/?([a-z]*)([ \t][^<>\n]{0,200}|\/)?$/i;
/** At the end of finished text, `<t` is taken for text and `<thi` for a tag that was cut off. */
const MIN_CUT_TAG_CHARS = 4;

/** Where the text read so far has left off. */
export interface TagState {
  /** The marker of the code fence that is open. */
  readonly fence?: string;
  readonly hidden: boolean;
  /** An opening tag was kept as text, so the next closing tag is text too. */
  readonly quoting?: boolean;
  /** The last few visible characters. */
  readonly before?: string;
}

/**
 * Removes reasoning tags and what they enclose. Those inside code or a sentence are text. While the
 * text is `growing`, what may still prove to be reasoning is hidden. `text` must start at the start
 * of a paragraph, because a code span is looked for within one.
 */
export function stripReasoning(
  text: string,
  from: TagState,
  growing = false,
): TagState & { readonly visible: string } {
  const endOfCodeSpan = codeSpans(text);
  let { fence, quoting, before = "" } = from;
  let hiddenBy = from.hidden ? "think" : undefined;
  let visible = "";
  let at = 0;
  /** Every opening tag before this offset is text. */
  let proseEnd = 0;
  const copyTo = (end: number): void => {
    const copied = text.slice(at, end);
    before = (before + copied).slice(-MAX_BREAK_CHARS);
    visible += copied;
    at = end;
  };
  const isText = (tag: RegExpExecArray): boolean => {
    const { name = "", closes } = tag.groups ?? {};
    const breaksIntoWord = /[a-z\d]$/i.test(before) && name === name.toLowerCase();
    const isSpokenOf = search(SPOKEN_OF, text, endOf(tag)) !== null;
    if (!BREAK.test(before) && !breaksIntoWord)
      return isSpokenOf || !closes || quoting || /(?:\s\**|["'(])$/.test(before);
    if (closes || tag[0].endsWith("/>")) return isSpokenOf || (!!closes && !!quoting);
    if (tag.index < proseEnd) return true;
    if (!isSpokenOf) return false;
    const end = endOfReasoning(text, endOf(tag), name.toLowerCase());
    if (end === undefined ? !growing : search(SPOKEN_OF, text, end)) proseEnd = end ?? text.length;
    return tag.index < proseEnd;
  };

  while (at < text.length) {
    if (hiddenBy) {
      const end = endOfReasoning(text, at, hiddenBy);
      if (end === undefined) break;
      [at, hiddenBy] = [search(NOT_SPACE, text, end)?.index ?? text.length, undefined];
    } else if (fence) {
      const closing = text.includes(fence, at) && search(closingFence(fence), text, at);
      copyTo(closing ? endOf(closing) : text.length);
      if (closing) fence = undefined;
    } else {
      // What follows a closing tag starts a line as the reader sees it, and so may open a fence.
      const startsLine = before === "" || before.endsWith("\n");
      const found = (startsLine && search(FENCE_HERE, text, at)) || search(LANDMARK, text, at);
      const { name, closes, ticks, indent, fence: opened } = found?.groups ?? {};
      if (!found) copyTo(text.length);
      else if (name) {
        copyTo(found.index);
        const opens = !closes && !found[0].endsWith("/>");
        if (isText(found)) {
          copyTo(endOf(found));
          quoting = opens;
        } else [at, hiddenBy] = [endOf(found), opens ? name.toLowerCase() : undefined];
      } else if (indent) copyTo(search(INDENT_END, text, found.index)?.index ?? text.length);
      else {
        copyTo(ticks ? endOfCodeSpan(endOf(found), ticks.length) : endOf(found));
        fence = opened;
      }
    }
  }
  return { visible, fence, quoting, before, hidden: hiddenBy !== undefined };
}

/** The length of the text's end, if that could grow into a reasoning tag or is one cut off. */
export function unfinishedTagLength(text: string, growing: boolean): number {
  const [begun = "", name = "", attributes] = UNFINISHED_TAG.exec(text.slice(-256)) ?? [];
  const lower = name.toLowerCase();
  if (!TAGS.some((tag) => (attributes ? tag === lower : tag.startsWith(lower)))) return 0;
  const isProse = begun.length < MIN_CUT_TAG_CHARS || /^\s+[^\s=]+\s/.test(attributes ?? "");
  const before = text.slice(0, text.length - begun.length).slice(-MAX_BREAK_CHARS);
  return growing || (!isProse && BREAK.test(before)) ? begun.length : 0;
}

/** Models mix their tags up, so any closing tag ends the notes, unless it closes one inside them. */
function endOfReasoning(text: string, from: number, outer: string): number | undefined {
  const inner = new Set<string>();
  let tag = search(ANY_TAG, text, from);
  for (; tag; tag = search(ANY_TAG, text, endOf(tag))) {
    const name = tag.groups?.name?.toLowerCase() ?? outer;
    if (!tag.groups?.closes) inner.add(name);
    else if (name === outer || !inner.delete(name)) return endOf(tag);
  }
  return undefined;
}

/** Finds where each code span ends, in order. Backticks that their paragraph never matches are text. */
function codeSpans(text: string): (from: number, length: number) => number {
  let paragraphEnd = -1;
  // Where each length of backtick run last occurs. It avoids repeated searches that would fail.
  const lastRun = new Map<number, number>();
  return (from, length) => {
    if (from > paragraphEnd) {
      paragraphEnd = search(PARAGRAPH_END, text, from)?.index ?? text.length;
      for (const run of text.slice(from, paragraphEnd).matchAll(/`+/g)) {
        lastRun.set(run[0].length, from + run.index);
      }
    }
    if ((lastRun.get(length) ?? -1) < from) return from;
    let run = search(TICKS, text, from);
    while (run && run[0].length !== length) run = search(TICKS, text, endOf(run));
    return run ? endOf(run) : from;
  };
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

function closingFence(marker: string): RegExp {
  return new RegExp(String.raw`^[ \t>]*${marker.charAt(0)}{${marker.length},}[ \t\r]*$`, "gm");
}
