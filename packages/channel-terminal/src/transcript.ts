import type { Strings } from "@underway/core";
import { memoize, printable } from "@underway/core/internal";
import type { Line, Part, View } from "@underway/core/view";
import { type Block, createParser } from "@underway/markdown";
import type { ChalkInstance } from "chalk";
import { keepFile } from "./files.ts";
import { BLANK, blockRows, lineRows, type Row } from "./rows.ts";

export type Prompt = Extract<Part, { kind: "prompt" }>;

/** What a view adds to the rows that were printed for the views before it. */
export interface Advance {
  /** To be printed, for good. */
  readonly settled: readonly Row[];
  /** The end of the answer, which may still change. */
  readonly tail: readonly Row[];
  /** The one prompt that may be answered. Its subject is among the rows settled so far. */
  readonly prompt?: Prompt;
}

interface Passage {
  readonly parse: ReturnType<typeof createParser>;
  printed: readonly Row[];
  /** The text that has been printed to its end. */
  finished?: string;
}

/** Turns the views of one run into rows that are only ever appended, as a scrollback needs. */
export class Transcript {
  readonly #paint: ChalkInstance;
  readonly #strings: Strings;
  readonly #rowsOf: (block: Block) => Row[];
  readonly #passages = new Map<number, Passage>();
  readonly #printed = new Set<string>();

  constructor(paint: ChalkInstance, strings: Strings) {
    this.#paint = paint;
    this.#strings = strings;
    this.#rowsOf = memoize((block: Block) => blockRows(block, paint));
  }

  advance(view: View): Advance {
    const parts = view.filter((part) => part.kind !== "status");
    let settled: readonly Row[] = [];
    let tail: readonly Row[] = [];
    const once = (name: string, lines: readonly Line[], above: Row[] = [BLANK]): void => {
      if (this.#printed.has(name)) return;
      this.#printed.add(name);
      settled = [...settled, ...above, ...lineRows(lines, this.#paint)];
    };

    for (const part of parts) {
      if (part.kind === "text") {
        const next = this.#passage(part.key, part.markdown, part.growing && part === parts.at(-1));
        settled = [...settled, ...next.settled];
        tail = next.tail;
      } else if (part.kind === "prompt") {
        if (part.markdown === undefined) once(`subject ${part.key}`, part.subject);
        else settled = [...settled, ...this.#question(part.key, part.markdown)];
        // What follows waits, so that the action on screen is the one being decided.
        if (part.open) return { settled, tail, prompt: part };
        once(`decision ${part.key}`, part.lines.slice(0, 1), []);
      } else if (part.kind === "file") {
        const name = `file ${part.key}`;
        if (!this.#printed.has(name)) once(name, [{ text: keepFile(part.file, this.#strings) }]);
      } else if (part.kind === "ending") {
        once("ending", part.lines);
      }
    }
    return { settled, tail };
  }

  #question(key: number, markdown: string): readonly Row[] {
    const { settled } = this.#passage(key, markdown, false);
    const [first, ...rest] = settled[0] === BLANK ? settled.slice(1) : settled;
    return first ? [BLANK, { ...first, lead: `❓ ${first.lead ?? ""}` }, ...rest] : [];
  }

  #passage(key: number, markdown: string, growing: boolean): Advance {
    const passage = this.#passages.get(key) ?? { parse: createParser(), printed: [] };
    this.#passages.set(key, passage);
    if (passage.finished === markdown) return { settled: [], tail: [] };
    passage.finished = growing ? undefined : markdown;

    // Spelled out first, because the parser would drop control characters without a trace.
    const blocks = passage.parse(printable(markdown.replace(/\r(\n|$)/g, "$1")), !growing);
    const rows = blocks.flatMap(this.#rowsOf);
    const last = growing ? blocks.at(-1) : undefined;
    const open = last === undefined ? 0 : last.type === "code" ? 1 : this.#rowsOf(last).length;
    const { printed } = passage;
    const differs = printed.findIndex((row, at) => !isSame(row, rows[at]));
    const from = differs < 0 ? printed.length : differs;
    const to = Math.max(from, rows.length - open);
    passage.printed = rows.slice(0, to);

    const notice = differs < 0 ? [] : [BLANK, { text: this.#paint.dim(this.#strings.revised) }];
    return { settled: [...notice, ...rows.slice(from, to)], tail: rows.slice(to) };
  }
}

function isSame(row: Row, other: Row | undefined): boolean {
  return row.text === other?.text && row.lead === other.lead;
}
