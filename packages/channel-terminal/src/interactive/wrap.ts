import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Row } from "../rows.ts";

const MIN_TEXT_COLUMNS = 8;
const TAB = "    ";
// oxlint-disable-next-line no-control-regex -- our own styles, which take no room
const STYLE = /(\u001b\[[\d;]*m)/;
const segmenter = new Intl.Segmenter();

/** Breaks rows into lines that fit the window. */
export function wrap(rows: readonly Row[], columns: number): string[] {
  return rows.flatMap(({ text, lead = "", hang = lead, literal }) => {
    const room = Math.max(MIN_TEXT_COLUMNS, columns - stringWidth(lead));
    const spaced = text.replaceAll("\t", TAB);
    const lines =
      stringWidth(spaced) <= room
        ? [spaced]
        : literal
          ? cut(spaced, room)
          : wrapAnsi(spaced, room, { hard: true }).split("\n");
    return lines.map((line, at) => (at === 0 ? lead : hang) + line);
  });
}

/** wrap-ansi normalises its text, which would show a command other than the one that runs. */
function cut(text: string, room: number): string[] {
  const lines: string[] = [];
  let line = "";
  let used = 0;
  for (const piece of text.split(STYLE)) {
    if (STYLE.test(piece)) {
      line += piece;
      continue;
    }
    for (const { segment } of segmenter.segment(piece)) {
      const width = stringWidth(segment);
      if (used + width > room) {
        lines.push(line);
        line = "";
        used = 0;
      }
      line += segment;
      used += width;
    }
  }
  return [...lines, line];
}
