import type { Span } from "./document.ts";

export function textOf(spans: readonly Span[]): string {
  return spans.map((span) => span.text).join("");
}

function sameStyle(a: Span, b: Span): boolean {
  return (
    a.bold === b.bold &&
    a.italic === b.italic &&
    a.strike === b.strike &&
    a.code === b.code &&
    a.link === b.link
  );
}

/** The same text with no empty span and no two neighbours in one style. */
export function merge(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (span.text === "") continue;
    if (last && sameStyle(last, span)) {
      merged[merged.length - 1] = { ...last, text: last.text + span.text };
    } else merged.push(span);
  }
  return merged;
}

/** The spans that cover the characters from `from` up to `to`. */
export function sliceSpans(spans: readonly Span[], from: number, to: number): Span[] {
  const sliced: Span[] = [];
  let start = 0;
  for (const span of spans) {
    if (start >= to) break;
    const end = start + span.text.length;
    if (start >= from && end <= to) sliced.push(span);
    else if (end > from && from < to) {
      sliced.push({ ...span, text: span.text.slice(Math.max(0, from - start), to - start) });
    }
    start = end;
  }
  return sliced;
}

/** Writes each link as `label (url)`, or as the URL alone where that is its label, unless `keep` takes it. */
export function spellOutLinks(spans: readonly Span[], keep?: (url: string) => boolean): Span[] {
  if (spans.every((span) => span.link === undefined)) return merge(spans);
  let label = "";
  return merge(
    spans.flatMap(({ link, ...span }, index) => {
      if (link === undefined) return [span];
      if (keep?.(link)) return [{ ...span, link }];
      label += span.text;
      if (spans[index + 1]?.link === link) return [span];
      const target = label === link ? "" : ` (${link})`;
      label = "";
      return [span, { text: target }];
    }),
  );
}
