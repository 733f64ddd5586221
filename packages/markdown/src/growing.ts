import type { Token } from "markdown-it";
import { buildBlocks, type Count, type Seam } from "./blocks.ts";
import type { Block } from "./document.ts";
import { reuse } from "./equal.ts";
import { lastLeaf, linesToHold } from "./heal-lines.ts";
import type { Links } from "./inline.ts";
import { join, settleInside } from "./long-block.ts";
import { parse, tokenize } from "./parse.ts";
import { clean } from "./unicode.ts";

/** A growing text, as the blocks that can no longer change and the source that still can. */
interface Progress {
  settled: Block[];
  readonly references: Links["references"];
  /** The source read so far. */
  read: string;
  tail: string;
  above?: string | undefined;
  count?: Count | undefined;
  /** The settled start of the long block that the tail begins inside. */
  resumed?: Block | undefined;
}

function begin(): Progress {
  return { settled: [], references: {}, read: "", tail: "" };
}

/** The tail without the lines that cannot be shown yet. */
function showable(tail: string): ReturnType<typeof tokenize> & { lines: string[] } {
  const lines = tail.split("\n");
  const whole = tokenize(tail, true);
  const held = linesToHold(lines, whole.tokens);
  if (held === 0 || (held === 1 && lines.at(-1) === "")) return { ...whole, lines };
  lines.splice(-held, held, "");
  return { ...tokenize(lines.join("\n"), true), lines };
}

function openText(
  lines: readonly string[],
  tokens: readonly Token[],
): { token: Token; inWord: boolean } | undefined {
  const token = lastLeaf(tokens);
  if (token?.type !== "inline" || !token.map) return undefined;
  const linesAfter = lines.length - token.map[1];
  const isHeading = tokens[tokens.lastIndexOf(token) - 1]?.type === "heading_open";
  if (linesAfter > (isHeading ? 0 : 1)) return undefined;
  return { token, inWord: linesAfter === 0 && /\S/.test(lines.at(-1)?.at(-1) ?? "") };
}

/**
 * A seam is certain after a blank line, or once the line below it is complete. Before a formula at
 * the very end it is not, since one that is never closed belongs to the paragraph above.
 */
function isCertain({ line }: Seam, lines: readonly string[], last: Token | undefined): boolean {
  if (line === 0) return false;
  if (lines[line - 1]?.trim() === "") return true;
  return line + 2 < lines.length && !(last?.meta?.["formula"] === true && last.map?.[0] === line);
}

/** Parses the tail, and moves as much of it as can no longer change into `settled`. */
function advance(progress: Progress): Block[] {
  const { tail, above, count, resumed } = progress;
  const { lines, tokens, references } = showable(tail);
  const links = {
    references: Object.setPrototypeOf(references, progress.references),
    used: new Set<string>(),
  };
  const open = openText(lines, tokens);
  const source = { lines, tokens, links, shows: () => false, open, above, count };
  const { blocks, seams } = buildBlocks(source);
  if (resumed) join(resumed, blocks);
  const all = progress.settled.concat(blocks);

  const seam = seams.findLast((candidate) => isCertain(candidate, lines, tokens.at(-1)));
  if (seam) {
    for (const block of blocks.slice(0, seam.blocks)) progress.settled.push(block);
    const before = lines.slice(0, seam.line).join("\n");
    if (Object.keys(references).length > 0) {
      for (const [label, target] of Object.entries(tokenize(before, false).references)) {
        progress.references[label] ??= target;
      }
    }
    progress.tail = tail.slice(before.length + 1);
    progress.above = progress.settled.length > 0 ? lines[seam.line - 1] : undefined;
    progress.count = seam.count;
    progress.resumed = undefined;
  } else if (seams.length === 1) {
    const inside = settleInside(tail, source, resumed);
    if (inside) Object.assign(progress, inside);
  }
  return all;
}

/**
 * Makes a parser for one growing text; call it with the whole text so far. Only the tail is parsed
 * again, and a block that has not changed is the same object as before.
 *
 * Until `finished`, unclosed markup is closed and what is still ambiguous is held back, so no
 * stray marker or half URL shows. Once `finished`, the result equals `parse(source)`.
 */
export function createParser(): (source: string, finished: boolean) => readonly Block[] {
  let progress = begin();
  let last = { source: "", finished: false, blocks: [] as readonly Block[] };

  function grow(source: string): Block[] {
    if (source.slice(0, progress.read.length) !== progress.read) progress = begin();
    // Half a surrogate pair or line ending is read with its other half.
    const read = /[\r\uD800-\uDBFF]/.test(source.slice(-1)) ? source.slice(0, -1) : source;
    const start = progress.read.length || (read.startsWith("\uFEFF") ? 1 : 0);
    progress.tail += clean(read.slice(start));
    progress.read = read;
    return advance(progress);
  }

  return (source, finished) => {
    if (finished === last.finished && source === last.source) return last.blocks;
    const blocks = reuse(last.blocks, finished ? parse(source) : grow(source));
    // Settling the very objects that were handed out makes comparing them free from now on.
    if (!finished) progress.settled = blocks.slice(0, progress.settled.length);
    last = { source, finished, blocks };
    return blocks;
  };
}
