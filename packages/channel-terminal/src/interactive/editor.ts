import type { Press } from "./keyboard.ts";

const MAX_RECALLED = 100;
const segmenter = new Intl.Segmenter();

/** The line being typed, with the keys of a shell. */
export class Editor {
  #before = "";
  #after = "";
  #sent: readonly string[] = [];
  /** How far back Up has gone, and the draft that it set aside. */
  #recall = { depth: 0, draft: "" };

  get text(): string {
    return this.#before + this.#after;
  }

  /** The text before the cursor, the character under it, and the rest. */
  get parts(): readonly [string, string, string] {
    const size = firstSize(this.#after);
    return [this.#before, this.#after.slice(0, size), this.#after.slice(size)];
  }

  /** Empties the line, and keeps what it held for Up. */
  take(): string {
    const { text } = this;
    if (text.trim() !== "" && text !== this.#sent.at(-1)) {
      this.#sent = [...this.#sent, text].slice(-MAX_RECALLED);
    }
    this.#recall = { depth: 0, draft: "" };
    this.#before = this.#after = "";
    return text;
  }

  press({ name, text }: Press): void {
    if (text !== undefined) return void (this.#before += text);
    const before = this.#before;
    const after = this.#after;
    switch (name) {
      case "left":
      case "ctrl+b":
        return this.#move(-lastSize(before));
      case "right":
      case "ctrl+f":
        return this.#move(firstSize(after));
      case "ctrl+left":
      case "alt+left":
      case "alt+b":
        return this.#move(-lastWordSize(before));
      case "ctrl+right":
      case "alt+right":
      case "alt+f":
        return this.#move(/^\s*\S*/.exec(after)?.[0].length ?? 0);
      case "home":
      case "ctrl+a":
        return this.#move(-before.length);
      case "end":
      case "ctrl+e":
        return this.#move(after.length);
      case "backspace":
        return this.#erase(lastSize(before), 0);
      case "delete":
      case "ctrl+d":
        return this.#erase(0, firstSize(after));
      case "ctrl+w":
      case "alt+backspace":
        return this.#erase(lastWordSize(before), 0);
      case "ctrl+u":
        return this.#erase(before.length, 0);
      case "ctrl+k":
        return this.#erase(0, after.length);
      case "alt+return":
        return void (this.#before += "\n");
      case "up":
        return this.#goBack(1);
      case "down":
        return this.#goBack(-1);
    }
  }

  #move(by: number): void {
    const { text } = this;
    const cursor = this.#before.length + by;
    this.#before = text.slice(0, cursor);
    this.#after = text.slice(cursor);
  }

  #erase(back: number, forward: number): void {
    this.#before = this.#before.slice(0, this.#before.length - back);
    this.#after = this.#after.slice(forward);
  }

  #goBack(by: number): void {
    const depth = this.#recall.depth + by;
    if (depth < 0 || depth > this.#sent.length) return;
    const draft = this.#recall.depth === 0 ? this.text : this.#recall.draft;
    this.#recall = { depth, draft };
    this.#before = this.#sent[this.#sent.length - depth] ?? draft;
    this.#after = "";
  }
}

function firstSize(text: string): number {
  return segmenter.segment(text).containing(0)?.segment.length ?? 0;
}

function lastSize(text: string): number {
  return segmenter.segment(text).containing(text.length - 1)?.segment.length ?? 0;
}

function lastWordSize(text: string): number {
  const trimmed = text.trimEnd();
  return text.length - trimmed.length + (trimmed.split(/\s/).at(-1)?.length ?? 0);
}
