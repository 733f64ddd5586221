import type { Span } from "@underway/simulator";
import type { ComponentChildren, VNode } from "preact";

const SAFE_LINK = /^(?:https?|mailto):/i;
const BLOCKS: ReadonlySet<Range["style"]> = new Set(["pre", "quote", "table"]);
/** The simulator parts the cells of a Slack table by tabs. */
const TABLE = /(?:^[^\n\t]*\t.*(?:\n|$)){2,}/gm;

/** A span, or a part of a table, by its ends. */
interface Range {
  readonly from: number;
  readonly to: number;
  readonly style: Span["style"] | "table" | "row" | "cell";
  readonly url?: string;
}

interface RichTextProps {
  readonly text: string;
  readonly spans: readonly Span[];
  readonly tables?: boolean;
}

/** Text with the formatting that its platform found in it. The text only ever becomes text nodes. */
export function RichText({ text, spans, tables }: RichTextProps): VNode {
  const marks = spans.map((span) => ({
    ...span,
    from: span.offset,
    to: span.offset + span.length,
  }));
  const ranges = [...(tables ? tablesIn(text, marks) : []), ...marks];
  return <div class="text">{nest(text, 0, text.length, ranges)}</div>;
}

function tablesIn(text: string, marks: readonly Range[]): Range[] {
  return [...text.matchAll(TABLE)].flatMap(({ index: from, 0: found }) => {
    const to = from + found.replace(/\n$/, "").length;
    if (marks.some((it) => it.style === "pre" && it.from < to && it.to > from)) return [];
    const table: Range = { from, to, style: "table" };
    const rows = divide(text, table, "\n", "row");
    return [table, ...rows.flatMap((row) => [row, ...divide(text, row, "\t", "cell")])];
  });
}

/** Each part keeps the separator that ends it, so that an empty one still has a length. */
function divide(text: string, whole: Range, separator: string, style: Range["style"]): Range[] {
  let from = whole.from;
  return text
    .slice(whole.from, whole.to)
    .split(separator)
    .map(({ length }) => {
      const part = { from, to: Math.min(from + length + 1, whole.to), style };
      from = part.to;
      return part;
    });
}

/** A range that crosses the end of an outer one goes on after it. */
function nest(
  text: string,
  from: number,
  to: number,
  ranges: readonly Range[],
): ComponentChildren[] {
  const nodes: ComponentChildren[] = [];
  let left = ranges;
  for (let at = from; at < to;) {
    left = left.filter((range) => range.to > at && range.from < to && range.to > range.from);
    const start = (range: Range): number => Math.max(range.from, at);
    const [outer, ...inner] = left.toSorted((a, b) => start(a) - start(b) || b.to - a.to);
    nodes.push(text.slice(at, outer ? start(outer) : to));
    if (!outer) break;
    const end = Math.min(outer.to, to);
    nodes.push(wrap(outer, nest(text, start(outer), end, inner)));
    // A block ends its line by itself.
    at = BLOCKS.has(outer.style) && text[end] === "\n" ? end + 1 : end;
    left = inner;
  }
  return nodes.filter((node) => node !== "");
}

function wrap({ style, url }: Range, children: ComponentChildren): VNode {
  switch (style) {
    case "link":
      return (
        <a
          href={url && SAFE_LINK.test(url) ? url : undefined}
          title={url}
          target="_blank"
          rel="noreferrer"
        >
          {children}
        </a>
      );
    case "bold":
    case "heading":
      return <strong class={style}>{children}</strong>;
    case "italic":
      return <em>{children}</em>;
    case "strike":
      return <s>{children}</s>;
    case "underline":
      return <u>{children}</u>;
    case "subtext":
      return <small>{children}</small>;
    case "spoiler":
      return (
        <span class="spoiler" tabIndex={0}>
          {children}
        </span>
      );
    case "code":
      return <code>{children}</code>;
    case "pre":
      return <pre>{children}</pre>;
    case "quote":
      return <blockquote>{children}</blockquote>;
    case "table":
      return <table>{children}</table>;
    case "row":
      return <tr>{children}</tr>;
    case "cell":
      return <td>{children}</td>;
  }
}
