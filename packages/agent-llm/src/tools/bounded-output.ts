import { MAX_OUTPUT_CHARS } from "./limits.ts";
import { wholeWords } from "./words.ts";

const KEPT_AT_EACH_END = MAX_OUTPUT_CHARS / 2;
/** A cut moves back this far to reach the end of a line, since a passphrase may hold spaces. */
const MAX_DROPPED_LINE_CHARS = 2000;
const KEY_MARKER = /-----(BEGIN|END) [A-Z ]*PRIVATE KEY-----/;

/**
 * The start and the end of a text of any length. Redaction knows a secret by its whole value, its
 * prefix or the name before it, so no cut may leave a piece of one without those.
 */
export class BoundedOutput {
  #head = "";
  #tail = "";
  #length = 0;

  add(text: string): this {
    const room = KEPT_AT_EACH_END - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-KEPT_AT_EACH_END);
    this.#length += text.length;
    return this;
  }

  get text(): string {
    if (this.#length <= MAX_OUTPUT_CHARS) return this.#head + this.#tail;
    const lineEnd = this.#head.lastIndexOf("\n");
    const isNear = this.#head.length - lineEnd <= MAX_DROPPED_LINE_CHARS;
    const head = isNear ? this.#head.slice(0, lineEnd) : wholeWords(this.#head);
    const tail = wholeLines(this.#tail);
    return `${head}\n[${this.#length - head.length - tail.length} characters left out.]\n${tail}`;
  }
}

/** The end of a text, without the line or the private key that it begins inside. */
function wholeLines(end: string): string {
  const lines = end.replace(/^[^\n]*\n?/, "");
  const marker = KEY_MARKER.exec(lines);
  return marker?.[1] === "END" ? lines.slice(marker.index) : lines;
}
