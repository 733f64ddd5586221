import { type Exit, howItEnded } from "./exit.ts";
import { LimitError, MAX_SKIPPED_BYTES, MAX_SKIPPED_LINES, MIB } from "./limits.ts";
import { readLines } from "./lines.ts";

type LogFields = Readonly<Record<string, unknown>>;
type Logger = Readonly<Record<"info" | "warn", (fields: LogFields, message: string) => void>>;

/** Each output has this many lines logged, and after that one in `LOG_ONE_IN`. */
const LOG_FIRST_LINES = 50;
const LOG_ONE_IN = 1000;
const TAIL_LINES = 10;
const MAX_QUOTED_CHARS = 500;

/** Everything that one run printed other than events: counted, sampled for the log, and dropped. */
export class SkippedOutput {
  readonly #logger: Logger;
  #fields: LogFields;
  #lines = { stdout: 0, stderr: 0 };
  readonly #stderrTail: string[] = [];
  #bytes = 0;
  #firstFault: string | undefined;

  constructor(logger: Logger, fields: LogFields) {
    this.#logger = logger;
    this.#fields = fields;
  }

  /** The first line of stdout that was neither blank nor an event, and what was wrong with it. */
  get firstFault(): string | undefined {
    return this.#firstFault;
  }

  /** Counts afresh, for a program that serves one run after another. */
  restart(fields: LogFields): void {
    this.#fields = fields;
    this.#lines = { stdout: 0, stderr: 0 };
    this.#bytes = 0;
    this.#firstFault = undefined;
  }

  /** How the program ended and what it last wrote to stderr, for the log. */
  describeExit(exit: Exit): string {
    const tail = this.#stderrTail.join("\n");
    return `The program ${howItEnded(exit)}.${tail && ` Its stderr ended:\n${tail}`}`;
  }

  /** Reads stderr to its end. Rejects when a limit is passed. */
  async readStderr(stderr: AsyncIterable<Buffer>): Promise<void> {
    for await (const line of readLines(stderr)) this.#addStderr(line);
  }

  /** Throws when a limit is passed. */
  addStdout(line: string, fault: string): void {
    const number = this.#count("stdout", line);
    if (line.trim() === "") return;
    this.#firstFault ??= `${quote(line)} (${fault})`;
    if (!isLogged(number)) return;
    const fields = { ...this.#fields, number, line: quote(line), fault };
    this.#logger.warn(fields, "Skipped a line that is not an event");
  }

  #addStderr(line: string): void {
    const number = this.#count("stderr", line);
    if (line.trim() === "") return;
    if (this.#stderrTail.push(quote(line)) > TAIL_LINES) this.#stderrTail.shift();
    if (!isLogged(number)) return;
    this.#logger.info({ ...this.#fields, number, line: quote(line) }, "The agent wrote to stderr");
  }

  #count(output: "stdout" | "stderr", line: string): number {
    const number = ++this.#lines[output];
    this.#bytes += Buffer.byteLength(line);
    if (this.#lines.stdout + this.#lines.stderr > MAX_SKIPPED_LINES) {
      throw new LimitError(
        `The program printed over ${MAX_SKIPPED_LINES} lines that are not events.`,
      );
    }
    if (this.#bytes > MAX_SKIPPED_BYTES) {
      throw new LimitError(
        `The program printed over ${MAX_SKIPPED_BYTES / MIB} MiB that is not events.`,
      );
    }
    return number;
  }
}

function isLogged(number: number): boolean {
  return number <= LOG_FIRST_LINES || number % LOG_ONE_IN === 0;
}

/** Cuts between words, because the log's redaction would not recognise half of a secret. */
function quote(line: string): string {
  if (line.length <= MAX_QUOTED_CHARS) return line;
  const head = line.slice(0, MAX_QUOTED_CHARS);
  return `${head.slice(0, Math.max(head.lastIndexOf(" "), head.lastIndexOf('"')) + 1)}…`;
}
