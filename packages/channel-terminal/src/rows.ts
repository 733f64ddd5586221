import { printable } from "@underway/core/internal";
import type { Line } from "@underway/core/view";
import { type Block, type ChatBlock, layOut, linePrefix, type Span } from "@underway/markdown";
import type { ChalkInstance } from "chalk";

/** One line before it is wrapped. Its only escape sequences are our own styles. */
export interface Row {
  readonly text: string;
  /** Stands before the text. */
  readonly lead?: string;
  /** Stands before each continuation, and is as wide as `lead`, which it defaults to. */
  readonly hang?: string;
  /** Every character counts, so it is not wrapped at words. */
  readonly literal?: boolean;
}

export const BLANK: Row = { text: "" };

/** The view isolates right-to-left values, which terminals do not understand. */
const ISOLATED = /\u2068([^\u2068\u2069]*)\u2069/g;

/** Literal lines. Code gets a gutter, so that no text in it can pass for Underway's own. */
export function lineRows(lines: readonly Line[], paint: ChalkInstance): Row[] {
  return lines.flatMap(({ text, indent = 0, style }) => {
    const lead = "  ".repeat(indent);
    if (style === "code") {
      return printable(text)
        .split("\n")
        .map((line) => ({
          text: line.replaceAll("\t", "⇥"),
          lead: lead + paint.dim("│ "),
          hang: lead + paint.dim("┆ "),
          literal: true,
        }));
    }
    return printable(text.replace(ISOLATED, "$1"))
      .split("\n")
      .map((line) => ({ text: style === "strong" ? paint.bold(line) : line, lead }));
  });
}

/** One block of an answer, with the blank line that parts it from the block before. */
export function blockRows(block: Block, paint: ChalkInstance): Row[] {
  return layOut([block]).flatMap((laidOut) => {
    const quote = paint.dim("> ".repeat(laidOut.quote ?? 0));
    const prefix = linePrefix(laidOut);
    const hang = quote + " ".repeat(prefix.length);
    const literal = laidOut.type === "code";
    const rows = formatted(laidOut, paint)
      .split("\n")
      .map((text, at) => ({ text, lead: at === 0 ? quote + prefix : hang, hang, literal }));
    return laidOut.tight ? rows : [BLANK, ...rows];
  });
}

function formatted(block: ChatBlock, paint: ChalkInstance): string {
  if (block.type === "code") return paint.cyan(printable(block.text));
  const text = block.spans
    .map((span, at) => styled(span, paint) + target(span, block.spans[at + 1], paint))
    .join("");
  return block.type === "heading" ? paint.bold.magenta(text) : text;
}

function styled(span: Span, paint: ChalkInstance): string {
  let style = paint;
  if (span.bold) style = style.bold;
  if (span.italic) style = style.italic;
  if (span.strike) style = style.strikethrough;
  if (span.code) style = style.cyan;
  if (span.link) style = style.underline;
  return style(printable(span.text));
}

/** A link's address is spelled out after its label, so that nobody follows one unseen. */
function target({ link, text }: Span, next: Span | undefined, paint: ChalkInstance): string {
  if (link === undefined || link === text || link === next?.link) return "";
  return paint.dim(` (${printable(link)})`);
}
