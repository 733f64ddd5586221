import { memoize } from "@underway/core/internal";
import type { SharedFile } from "@underway/core/state";
import type { Line, Part } from "@underway/core/view";
import { type Block, createParser } from "@underway/markdown";

/** Control characters and half surrogate pairs, which platforms refuse or drop. */
const UNSENDABLE = /(?![\n\t])[\p{Cc}\p{Cs}]/gu;

function lineBlock({ text, indent, style, language }: Line, tight: boolean): Block {
  const clean = text.replace(UNSENDABLE, "");
  const placement = { ...(indent ? { indent } : {}), ...(tight ? { tight: true as const } : {}) };
  if (style === "code")
    return { type: "code", text: clean, ...(language && { language }), ...placement };
  const span = style === "strong" ? { text: clean, bold: true as const } : { text: clean };
  return { type: "paragraph", spans: [span], ...placement };
}

function toBlocks(lines: readonly Line[], tight: boolean): readonly Block[] {
  return lines
    .filter((line) => line.text.trim() !== "")
    .map((line, index) => lineBlock(line, tight || index > 0));
}

/** Literal lines as blocks, with no blank line between them. The same lines give the same blocks. */
export const lineBlocks = memoize((lines: readonly Line[]) => toBlocks(lines, false));

const steps = new WeakSet<Block>();
const firstStepBlocks = memoize((lines: readonly Line[]) => stepBlocks(lines, false));
const laterStepBlocks = memoize((lines: readonly Line[]) => stepBlocks(lines, true));

function stepBlocks(lines: readonly Line[], tight: boolean): readonly Block[] {
  const blocks = toBlocks(lines, tight);
  for (const block of blocks) steps.add(block);
  return blocks;
}

/** Whether the block belongs to a tool's step, and not to the agent's text. */
export function isStep(block: Block): boolean {
  return steps.has(block);
}

/** A file that cannot be uploaded is named, and linked to if it has an address on the web. */
export const fileBlocks = memoize(
  ({ name, url }: Pick<SharedFile, "name" | "url">): readonly Block[] => {
    const text = `📎 ${name.replace(UNSENDABLE, "")}`;
    const target = url !== undefined && URL.canParse(url) ? new URL(url) : undefined;
    const onWeb = target?.protocol === "https:" || target?.protocol === "http:";
    return [{ type: "paragraph", spans: [onWeb ? { text, link: target.href } : { text }] }];
  },
);

export type FlowPart = Extract<Part, { kind: "text" | "reasoning" | "step" | "file" }>;

/** Turns the parts of an answer into blocks, parsing only what has changed since the last call. */
export class FlowBlocks {
  readonly #passages = new Map<number, PassageBlocks>();
  /** The latest result for each series of several parts, by the key of its first. */
  readonly #joined = new Map<number, { parts: readonly FlowPart[]; blocks: readonly Block[] }>();

  /** The same parts give the same array, and so does a single part that has not changed. */
  of(parts: readonly FlowPart[]): readonly Block[] {
    const [first] = parts;
    if (!first) return [];
    if (parts.length === 1) return this.#part(first, undefined);
    const last = this.#joined.get(first.key);
    if (last?.parts.length === parts.length && last.parts.every((part, at) => part === parts[at]))
      return last.blocks;
    const blocks: Block[] = [];
    parts.forEach((part, at) => {
      for (const block of this.#part(part, parts[at - 1])) blocks.push(block);
    });
    this.#joined.set(first.key, { parts, blocks });
    return blocks;
  }

  #part(part: FlowPart, previous: FlowPart | undefined): readonly Block[] {
    switch (part.kind) {
      case "text":
        return this.#passage(part.key, part.markdown, !part.growing, createParser);
      case "reasoning":
        return this.#passage(part.key, part.text, true, () => asideBlocks);
      case "step":
        return previous?.kind === "step"
          ? laterStepBlocks(part.lines)
          : firstStepBlocks(part.lines);
      case "file":
        return fileBlocks(part.file);
    }
  }

  #passage(key: number, source: string, finished: boolean, open: () => Parser): readonly Block[] {
    const last = this.#passages.get(key);
    if (last?.source === source && last.finished === finished) return last.blocks;
    const parser = last?.parser ?? open();
    const blocks = parser(source, finished);
    this.#passages.set(key, { parser, source, finished, blocks });
    return blocks;
  }
}

type Parser = (source: string, finished: boolean) => readonly Block[];

interface PassageBlocks {
  readonly parser: Parser;
  readonly source: string;
  readonly finished: boolean;
  readonly blocks: readonly Block[];
}

function asideBlocks(text: string): readonly Block[] {
  return [{ ...lineBlock({ text: `💭 ${text.trim()}` }, false), quote: 1, collapsed: true }];
}
