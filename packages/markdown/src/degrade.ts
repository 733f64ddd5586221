import type { Block } from "./document.ts";
import { equal } from "./equal.ts";
import { records } from "./layout.ts";
import { spellOutLinks, textOf } from "./spans.ts";
import { slice, type Stretch } from "./tape.ts";

/** Simpler blocks that stand for the tape up to `to`. */
interface Degraded {
  readonly blocks: readonly Block[];
  readonly to: number;
}

/** Where the line that holds `from` ends, with its line ending. */
export function lineEnd({ text, start, end }: Stretch, from: number): number {
  const index = text.indexOf("\n", from - start);
  return index < 0 ? end : start + index + 1;
}

/** The table row at `from` as a labelled paragraph, or the link there as text. */
export function spellOut(stretch: Stretch, from: number): Degraded | undefined {
  const end = lineEnd(stretch, from);
  const [line] = slice([stretch], from, end);
  if (line?.type === "table") return { blocks: records(line), to: end };
  if (!line || !("spans" in line)) return undefined;

  const link = line.spans[0]?.link;
  if (link === undefined) return undefined;
  const after = line.spans.findIndex((span) => span.link !== link);
  const label = after < 0 ? line.spans : line.spans.slice(0, after);
  const to = after < 0 ? end : from + textOf(label).length;
  return { blocks: [{ ...line, spans: spellOutLinks(label) }], to };
}

/** The line at `from` without the nesting, style or language that may leave no room for text. */
export function strip(stretch: Stretch, from: number): Degraded | undefined {
  const to = lineEnd(stretch, from);
  const [line] = slice([stretch], from, to);
  if (!line || line.type === "table") return undefined;
  const paragraph = (text: string): Block => ({ type: "paragraph", spans: [{ text }] });

  let bare = paragraph("─");
  if (line.type === "code") bare = { type: "code", text: line.text };
  else if (line.type !== "rule") bare = paragraph(textOf(spellOutLinks(line.spans)));
  if (equal(bare, line)) return undefined;
  return { blocks: line.marker === undefined ? [bare] : [paragraph(line.marker), bare], to };
}
