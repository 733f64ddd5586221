import { type Block, type ChatBlock, layOut, type Span } from "@underway/markdown";
import { codeSpan, fenceFor, splitAtUrls } from "@underway/markdown/internal";

/** A link's label reads as plain text until its target arrives. Few labels are longer than this. */
const UNSETTLED_UNITS = 100;
/** Longer than the fences that code quotes, so that a later line seldom has to lengthen it. */
const MIN_FENCE = 4;
const INDENT = "    ";
const ZERO_WIDTH_SPACE = "\u200B";
const MARKERS: Readonly<Record<string, string>> = { "•": "-", "☐": "- [ ]", "☑": "- [x]" };

/** The Markdown for as much of a growing body as will not change. Only its last block can. */
export function streamText(body: readonly Block[], settled: boolean): string {
  const last = settled ? undefined : body.at(-1);
  const open = last && settledPart(last);
  const blocks = [...layOut(last ? body.slice(0, -1) : body), ...(open ? [open] : [])];
  const markdown = blocks.map((block, index) => {
    // A later item can loosen a whole list, so `tight` is not to be relied on.
    const gap = block.marker && blocks[index - 1]?.indent ? "\n" : "\n\n";
    return (index > 0 ? gap : "") + placed(markupOf(block, block === open), block);
  });
  return inert(markdown.join(""));
}

/** Slack finds mentions in streamed Markdown, where no escape is known to stop it. */
export function inert(text: string): string {
  return text.replace(/<(?=\\?[!@#])|@(?=(?:here|channel|everyone)\b)/g, `$&${ZERO_WIDTH_SPACE}`);
}

/** Whole lines of code, and whole sentences of prose. A table's layout depends on its last row. */
function settledPart(block: Block): ChatBlock | undefined {
  if (block.type === "code") {
    const end = block.text.lastIndexOf("\n");
    return end > 0 ? { ...block, text: block.text.slice(0, end) } : undefined;
  }
  if (block.type !== "paragraph") return undefined;

  let spans: Span[] | undefined;
  let rest = block.spans.reduce((sum, { text }) => sum + text.length, 0);
  for (const [index, span] of block.spans.entries()) {
    if (Object.keys(span).length === 1) {
      const ends = [...span.text.matchAll(/(?<=\S)\s|(?<=[。！？])|(?<=[.!?])$/gu)].map(
        (it) => it.index,
      );
      const end = ends.findLast(
        (at) => rest - at > UNSETTLED_UNITS || /[.!?。！？]/.test(span.text.charAt(at - 1)),
      );
      if (end) spans = [...block.spans.slice(0, index), { text: span.text.slice(0, end) }];
    }
    rest -= span.text.length;
  }
  return spans && { ...block, spans };
}

function markupOf(block: ChatBlock, isOpen: boolean): string {
  if (block.type === "code") {
    const fence = fenceFor(block.text, MIN_FENCE);
    return `${fence}${block.language ?? ""}\n${block.text}${isOpen ? "" : `\n${fence}`}`;
  }
  const text = block.spans
    .map(spanMarkup)
    .join("")
    .replace(/^( *)([-+=])/gm, "$1\\$2")
    .replace(/^( *\d+)([.)])/gm, "$1\\$2");
  return block.type === "heading" ? `${"#".repeat(block.level)} ${text}` : text;
}

function spanMarkup({ text, bold, italic, strike, code, link }: Span): string {
  // Markdown reads a mark as text when there is a space on its inner side.
  const core = text.trim();
  if (core === "") return text;
  const start = text.indexOf(core);
  let markup = code ? codeSpan(core) : link === undefined ? prose(core) : escaped(core);
  if (link !== undefined) markup = linked(markup, link);
  for (const mark of [strike && "~~", italic && "*", bold && "**"]) {
    if (mark) markup = mark + markup + mark;
  }
  return text.slice(0, start) + markup + text.slice(start + core.length);
}

/** A bare URL would take the backslashes in it for its own, so it is written as a link. */
function prose(text: string): string {
  return splitAtUrls(text)
    .map((part, index) => (index % 2 === 1 ? linked(escaped(part), part) : escaped(part)))
    .join("");
}

function escaped(text: string): string {
  return text.replace(/[\\`*_~[\]<>&|#]|!$|:(?=\/\/)/g, "\\$&");
}

function linked(label: string, url: string): string {
  return `[${label}](${url.replace(/[()\\]|&(?=#?\w+;)/g, "\\$&")})`;
}

function placed(markup: string, { quote = 0, indent = 0, marker }: ChatBlock): string {
  const quoted = "> ".repeat(quote);
  const item =
    marker === undefined ? undefined : `${MARKERS[marker] ?? marker} `.padEnd(INDENT.length);
  const hanging = quoted + INDENT.repeat(indent);
  const first = item ? quoted + INDENT.repeat(Math.max(0, indent - 1)) + item : hanging;
  return first + markup.replaceAll("\n", `\n${hanging}`);
}
