import { appendFileSync, closeSync, mkdirSync, openSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "@underway/core";

export const MAX_RECORDING_BYTES = 8 * 1024 * 1024;
export const MAX_RECORDINGS = 500;
/** Nothing else in the folder is ever removed. */
const RECORDING_NAME = /^run-\d{8}T\d{9}Z-[\w-]+\.jsonl$/;

/**
 * One run's private file. Writes are synchronous, so a process that is killed loses at most the
 * end of a line. The first failure is logged and closes the file; nothing here throws.
 */
export class RecordingFile {
  readonly #path: string;
  readonly #logger: Logger;
  #descriptor: number | undefined;
  #bytes = 0;

  constructor(dir: string, runId: string, startedAt: number, logger: Logger) {
    const time = new Date(startedAt).toISOString().replace(/[-:.]/g, "");
    this.#path = join(dir, `run-${time}-${runId}.jsonl`);
    this.#logger = logger;
    try {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      removeOldest(dir);
      this.#descriptor = openSync(this.#path, "ax", 0o600);
    } catch (error) {
      this.fail(error);
    }
  }

  get isOpen(): boolean {
    return this.#descriptor !== undefined;
  }

  append(lines: readonly string[]): void {
    if (this.#descriptor === undefined || lines.length === 0) return;
    const bytes = Buffer.from(`${lines.join("\n")}\n`);
    this.#bytes += bytes.length;
    if (this.#bytes > MAX_RECORDING_BYTES) {
      return this.fail(new Error(`It would pass the limit of ${MAX_RECORDING_BYTES} bytes`));
    }
    try {
      appendFileSync(this.#descriptor, bytes);
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    this.#logger.warn({ file: this.#path, error }, "A run goes on without being recorded");
    this.close();
  }

  close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    try {
      if (descriptor !== undefined) closeSync(descriptor);
    } catch (error) {
      this.fail(error);
    }
  }
}

function removeOldest(dir: string): void {
  const oldestFirst = readdirSync(dir)
    .filter((name) => RECORDING_NAME.test(name))
    .toSorted();
  for (const name of oldestFirst.slice(0, 1 - MAX_RECORDINGS)) {
    rmSync(join(dir, name), { force: true });
  }
}
