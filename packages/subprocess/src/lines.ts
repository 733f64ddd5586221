import { setImmediate as letOthersRun } from "node:timers/promises";
import { LimitError, MAX_LINE_BYTES, MIB } from "./limits.ts";

const NEWLINE = 0x0a;
/** Promises alone never give the event loop a turn, so a flood would starve every other chat. */
const LINES_PER_TURN = 200;

/**
 * Splits on bytes and decodes whole lines, so a character may straddle chunks. Lines come without
 * CR or a byte-order mark. Throws as soon as one is too long, without waiting for its end.
 */
export async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  let count = 0;

  function keep(piece: Buffer): void {
    bytes += piece.length;
    if (bytes > MAX_LINE_BYTES) {
      throw new LimitError(`The program printed a line of over ${MAX_LINE_BYTES / MIB} MiB.`);
    }
    pieces.push(piece);
  }

  function takeLine(): string {
    const line = Buffer.concat(pieces).toString("utf8");
    pieces = [];
    bytes = 0;
    return line.slice(line.startsWith("\uFEFF") ? 1 : 0, line.endsWith("\r") ? -1 : undefined);
  }

  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      keep(chunk.subarray(start, end));
      start = end + 1;
      yield takeLine();
      if (++count % LINES_PER_TURN === 0) await letOthersRun();
    }
    keep(chunk.subarray(start));
  }
  if (bytes > 0) yield takeLine();
}
