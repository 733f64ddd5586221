/** The tags that models put round their private notes. */
const TAGS = ["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "antthinking"];

const NAME = `(?:${TAGS.join("|")})`;
const CLOSING_TAG = new RegExp(String.raw`</${NAME}\s*>\s*`, "gi");

/** Whatever can change how the text after it is read: a fence, an escape, a code span or a tag. */
const LANDMARK = new RegExp(
  [
    String.raw`^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?<fence>\x60{3,}(?![^\n]*\x60)|~{3,})`,
    String.raw`\\[\\\x60<]`,
    String.raw`(?<ticks>\x60+)`,
    String.raw`(?<tag></?${NAME}(?:[ \t][^<>\n]{0,200})?>)`,
  ].join("|"),
  "gim",
);

const BEGUN_TAG = /<\/?([a-z]*)([ \t][^<>\n]{0,200})?$/i;

/** Where the text read so far has left off. */
export interface TagState {
  /** The marker of the code fence that is open. */
  readonly fence?: string;
  readonly hidden: boolean;
}

/**
 * Removes reasoning tags and what they enclose, and leaves those inside code alone. `text` must
 * start at the start of a paragraph, because a code span is looked for within one.
 */
export function stripReasoning(
  text: string,
  from: TagState,
): TagState & { readonly visible: string } {
  let { fence, hidden } = from;
  let visible = "";
  let at = 0;
  const copyTo = (end: number): void => {
    visible += text.slice(at, end);
    at = end;
  };

  while (at < text.length) {
    if (hidden) {
      const closing = search(CLOSING_TAG, text, at);
      at = closing ? endOf(closing) : text.length;
      hidden = !closing;
    } else if (fence) {
      const closing = search(closingFence(fence), text, at);
      copyTo(closing ? endOf(closing) : text.length);
      if (closing) fence = undefined;
    } else {
      // What follows a closing tag starts a line as the reader sees it, and so may open a fence.
      const startsLine = visible === "" || visible.endsWith("\n");
      if (startsLine && at > 0 && text[at - 1] !== "\n") [text, at] = [text.slice(at), 0];
      const found = search(LANDMARK, text, at);
      const { tag, ticks, fence: opened } = found?.groups ?? {};
      if (!found) copyTo(text.length);
      else if (tag && !inIndentedCode(text, found.index)) {
        copyTo(found.index);
        at = endOf(found);
        hidden = !tag.startsWith("</") && !tag.endsWith("/>");
      } else {
        copyTo(ticks ? endOfCodeSpan(text, endOf(found), ticks) : endOf(found));
        fence = opened;
      }
    }
  }
  return { visible, fence, hidden };
}

/** The length of the text's end, if that could grow into a reasoning tag. */
export function begunTag(text: string): number {
  const [begun = "", name = "", attributes] = BEGUN_TAG.exec(text.slice(-256)) ?? [];
  const lower = name.toLowerCase();
  return TAGS.some((tag) => (attributes ? tag === lower : tag.startsWith(lower)))
    ? begun.length
    : 0;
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

/** Backticks that their paragraph never matches are just text. */
function endOfCodeSpan(text: string, from: number, ticks: string): number {
  const end = search(
    new RegExp(String.raw`(?<!\x60)${ticks}(?!\x60)|\n[ \t\r]*\n`, "g"),
    text,
    from,
  );
  return end?.[0] === ticks ? endOf(end) : from;
}

function inIndentedCode(text: string, index: number): boolean {
  const lineStart = text.lastIndexOf("\n", index) + 1;
  if (!/^(?: {4}|\t)/.test(text.slice(lineStart, lineStart + 4))) return false;
  // Indented code follows a blank line, while a list item or a paragraph's next line does not.
  const block = text.slice(Math.max(0, text.lastIndexOf("\n\n", index)), index);
  return (
    block.startsWith("\n\n") && /^\n+(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) ).*\n?)+$/.test(block)
  );
}
