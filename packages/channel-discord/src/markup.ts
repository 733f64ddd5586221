import { type Block, type ChatBlock, layOut, nestedPrefix, type Span } from "@underway/markdown";
import { splitAtUrls } from "@underway/markdown/internal";

/** Keeps apart two characters that Discord would read as one mark. It has no width. */
const BREAK = "\u200B";
const MAX_HEADING_LEVEL = 3;

/** What can begin emphasis, code, a spoiler, a link, a mention, a timestamp or an emoji. */
const INLINE_MARK = /[\\*_~`|[\]<]|@(?=everyone|here)|:(?=\/\/|[\w+-]+:)/g;
/** What makes a quote, a heading, subtext or a list of a line. */
const LINE_MARK = /^(\s*)([>#]|[-+](?=[\s#]|$))|^(\s*\d+)([.)])(?=\s|$)/;

const NOT_EMOJI = /[^\s\p{Extended_Pictographic}\p{Emoji_Presentation}\p{Join_C}\p{VS}]/gu;
const REFUSED_IN_LABEL =
  /:\/\/|:[\w+-]+:|<[@#:/]|<\w+:|@(?:everyone|here)|\\$|[\p{Extended_Pictographic}\p{Emoji_Presentation}\u20E3]/u;
/** An underscore within a word begins nothing. */
const MARK_IN_LABEL = /[*`[\]]|~~|\|\||(?<![a-z\d])_|_(?![a-z\d])/i;

/** Writes blocks in Discord's Markdown, so that all of their text is shown as it is. */
export function markup(blocks: readonly Block[]): string {
  return layOut(blocks)
    .flatMap((block, index, all) => {
      const lines = linesOf(block).map((line) => (block.quote ? `> ${line}` : line));
      const previous = all[index - 1];
      if (!previous || block.tight) return lines;
      return [previous.quote && block.quote ? "> " : "", ...lines];
    })
    .join("\n")
    .trim();
}

/** Lists are written as text, since Discord renumbers its own and cannot put code in them. */
function linesOf(block: ChatBlock): string[] {
  const prefix = nestedPrefix(block);
  if (block.type === "code") {
    // Nothing can be escaped within a fence, and there is no longer fence.
    const code = block.text.replace(/`(?=``)/g, `\`${BREAK}`).split("\n");
    const marker = block.marker ? [escapeLineStart(prefix.trimEnd())] : [];
    return [...marker, `\`\`\`${block.language ?? ""}`, ...code, "```"];
  }
  if (block.type === "heading" && block.level <= MAX_HEADING_LEVEL && prefix === "") {
    const hashes = "#".repeat(block.level);
    return inline(block.spans).map((line) => `${hashes} ${escapeLineStart(line)}`);
  }
  const spans =
    block.type === "heading"
      ? block.spans.map((span): Span => ({ ...span, bold: true }))
      : block.spans;
  return inline(spans).map((line, index) => escapeLineStart(index === 0 ? prefix + line : line));
}

/** Each span is closed within its line, so that no mark depends on how Discord nests them. */
function inline(spans: readonly Span[]): string[] {
  let written = "";
  for (const span of spans) {
    const next = span.text
      .split("\n")
      .map((text) => styled({ ...span, text }))
      .join("\n");
    const touches = /^[*~`]/.test(next) && written.endsWith(next.charAt(0));
    written += touches ? BREAK + next : next;
  }
  return written.split("\n");
}

function styled(span: Span): string {
  const { text, bold, italic, strike, code, link } = span;
  // Emphasis may neither begin nor end with a space.
  const core = code ? text : text.trim();
  if (core.trim() === "") return text;
  const start = text.indexOf(core);
  const inner = link === undefined ? leaf(core, code) : linked(core, code, link);

  // Discord looks for the closing mark even within code and URLs, where nothing can be escaped.
  const unescaped = code ? [core] : splitAtUrls(core).filter((_, index) => index % 2 === 1);
  const verbatim = unescaped.join("") + (link ?? "");
  const stars = /\*|\\$/.test(verbatim) ? "" : (bold ? "**" : "") + (italic ? "*" : "");
  const tildes = strike && !verbatim.includes("~~") ? "~~" : "";
  const enclosed = stars || tildes ? escapeLineStart(inner) : inner;
  // Nor does it heed a backslash before the tildes that end a strikethrough.
  const gap = tildes && !stars && inner.endsWith("~") ? BREAK : "";
  const marked = tildes + stars + enclosed + gap + stars + tildes;
  return text.slice(0, start) + marked + text.slice(start + core.length);
}

/** Angle brackets keep a URL clickable and whole, and stop its preview. */
function leaf(text: string, code: boolean | undefined): string {
  if (code) return inlineCode(text);
  return splitAtUrls(text)
    .map((part, index) => (index % 2 === 1 ? `<${part}>` : part.replace(INLINE_MARK, "\\$&")))
    .join("");
}

function linked(label: string, code: boolean | undefined, link: string): string {
  const url = link.replace(/[\s<>\\]/g, encodeURIComponent);
  if (URL.canParse(label) && new URL(label).href === new URL(link).href) {
    return `<${/[\s<>]/.test(label) ? url : label}>`;
  }
  const [before = "", words = "", after = ""] = code ? ["", label] : splitOffEmoji(label);
  if (!isMaskable(words, code)) return `${leaf(label, code)} (<${url}>)`;
  const isPaired = !/[()]/.test(url.replace(/\([^()]*\)/g, ""));
  const target = isPaired ? url : url.replaceAll("(", "%28").replaceAll(")", "%29");
  return `${before}[${code ? inlineCode(words) : words}](<${target}>)${after}`;
}

/** The emoji that begin a label, its words, and the emoji that end it. */
function splitOffEmoji(label: string): string[] {
  const start = label.search(NOT_EMOJI);
  const last = [...label.matchAll(NOT_EMOJI)].at(-1);
  const end = last ? last.index + last[0].length : 0;
  return start < 0 ? [] : [label.slice(0, start), label.slice(start, end), label.slice(end)];
}

/** Nothing can be escaped in a label, and one with a URL, a mention or an emoji is shown raw. */
function isMaskable(label: string, code: boolean | undefined): boolean {
  if (label === "" || REFUSED_IN_LABEL.test(label)) return false;
  return code
    ? !/[[\]]/.test(label)
    : !MARK_IN_LABEL.test(label.replace(/\[([^[\]]*)\](?!\()/g, " $1 "));
}

function inlineCode(text: string): string {
  if (!text.includes("`")) return `\`${text}\``;
  // Discord takes one space off each end that has a backtick.
  const before = text.trimStart().startsWith("`") ? " " : "";
  const after = text.trimEnd().endsWith("`") ? " " : "";
  return `\`\`${before}${text.replace(/`(?=`)/g, `\`${BREAK}`)}${after}\`\``;
}

function escapeLineStart(line: string): string {
  return line.replace(LINE_MARK, "$1$3\\$2$4");
}
