import type { Span, Table, TextRange } from "@underway/simulator";
import type { ComponentChildren, VNode } from "preact";

const SAFE_LINK = /^(?:https?|mailto):/i;
const BLOCKS: ReadonlySet<Span["style"]> = new Set(["pre", "quote"]);

/** A table in a code block has a rule under its first row. Its rows must not wrap. */
const TABLE = /^.*\n[-+]{3,}\n/;

/** A span, by its ends. */
interface Range extends Span {
  readonly from: number;
  readonly to: number;
}

interface RichTextProps {
  readonly text: string;
  readonly spans: readonly Span[];
  readonly tables?: readonly Table[];
}

/** Text with the formatting that its platform found in it. The text only ever becomes text nodes. */
export function RichText({ text, spans, tables = [] }: RichTextProps): VNode {
  const ranges = spans.map((span) => ({
    ...span,
    from: span.offset,
    to: span.offset + span.length,
  }));
  const draw: Draw = ({ offset, length }) => nest(text, offset, offset + length, ranges);
  const nodes: ComponentChildren[] = [];
  let at = 0;
  for (const table of tables) {
    nodes.push(draw({ offset: at, length: table.offset - at }), tableOf(table, draw));
    // A table ends its line by itself.
    at = table.offset + table.length + 1;
  }
  return <div class="text">{[...nodes, draw({ offset: at, length: text.length - at })]}</div>;
}

type Draw = (range: TextRange) => ComponentChildren;

function tableOf({ rows }: Table, draw: Draw): VNode {
  return (
    <div class="table">
      <table>
        {rows.map((cells, row) => {
          const Cell = row === 0 ? "th" : "td";
          return (
            <tr key={row}>
              {cells.map((cell, column) => (
                <Cell key={column} style={{ textAlign: cell.align }}>
                  {draw(cell)}
                </Cell>
              ))}
            </tr>
          );
        })}
      </table>
    </div>
  );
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
    nodes.push(wrap(outer, text.slice(outer.from, outer.to), nest(text, start(outer), end, inner)));
    // A block ends its line by itself.
    at = BLOCKS.has(outer.style) && text[end] === "\n" ? end + 1 : end;
    left = inner;
  }
  return nodes.filter((node) => node !== "");
}

function wrap({ style, url, language }: Range, text: string, children: ComponentChildren): VNode {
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
      if (language === "diff") return <pre>{text.split(/(?<=\n)/).map(diffLine)}</pre>;
      return <pre class={TABLE.test(text) ? "table" : undefined}>{children}</pre>;
    case "quote":
      return <blockquote>{children}</blockquote>;
  }
}

function diffLine(line: string): VNode {
  return <span data-sign={/^[+-](?![+-]{2} )/.exec(line)?.[0]}>{line}</span>;
}
