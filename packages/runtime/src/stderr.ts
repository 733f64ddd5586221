import type { DestinationStream } from "pino";

/** How much of the log may wait in memory for a pipe whose reader has stalled. */
const MAX_WAITING_CHARS = 16 * 2 ** 20;

interface StderrOptions {
  /** Turns one JSON line into the text to write. */
  readonly format: (line: string) => string;
  /** Called when a line has been written again after some were lost. */
  readonly onRecovery: (lost: { readonly lines: number; readonly cause: string }) => void;
}

function ignore(): void {}

/**
 * Writes log lines to stderr, and drops those that it cannot write. pino's own destination throws
 * when the disk is full, and blocks the process while a pipe is full.
 */
export function stderrDestination({ format, onRecovery }: StderrOptions): DestinationStream {
  const { stderr } = process;
  // Each write's callback is given its error.
  stderr.off("error", ignore).on("error", ignore);
  let lines = 0;
  let cause = "";
  /** A write that fills the disk may stop in the middle of its line. */
  let mayBeMidLine = false;

  function lose(reason: string): void {
    lines += 1;
    cause = reason;
  }

  function onWritten(error?: Error | null): void {
    if (error) {
      mayBeMidLine = true;
      lose(error.message);
    } else if (lines > 0 && stderr.writableLength === 0) {
      const lost = { lines, cause };
      lines = 0;
      onRecovery(lost);
    }
  }

  return {
    write(line) {
      if (stderr.writableLength > MAX_WAITING_CHARS) return lose("Its reader did not keep up");
      stderr.write(`${mayBeMidLine ? "\n" : ""}${format(line)}`, onWritten);
      mayBeMidLine = false;
    },
  };
}
