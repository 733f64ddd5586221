import type { Span } from "@underway/simulator";
import type { ComponentChildren, VNode } from "preact";

const SAFE_LINK = /^(?:https?|mailto):/i;
const BLOCKS: ReadonlySet<Span["style"]> = new Set(["pre", "quote"]);

/** A span, by its ends. */
interface Range extends Span {
  readonly from: number;
  readonly to: number;
}

interface RichTextProps {
  readonly text: string;
  readonly spans: readonly Span[];
}

/** Text with the formatting that its platform found in it. The text only ever becomes text nodes. */
export function RichText({ text, spans }: RichTextProps): VNode {
  const ranges = spans.map((span) => ({
    ...span,
    from: span.offset,
    to: span.offset + span.length,
  }));
  return <div class="text">{nest(text, 0, text.length, ranges)}</div>;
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
  }
}
