import { begunTag, stripReasoning, type TagState } from "./reasoning-tags.ts";
import type { Redactor } from "./secrets.ts";

/** What a model writes, as its whole answer, to say that no answer is due. */
const SILENCE_MARKERS = ["NO_REPLY", "[SILENT]"];

/** In finished text `<t` is just that, while `<thi` is a tag that was cut off. */
const MIN_CUT_TAG_CHARS = 4;

export interface Filtered {
  readonly text: string;
  /** The passage ends inside reasoning. */
  readonly hidden: boolean;
  /** The passage is only a marker for silence. */
  readonly silent: boolean;
}

interface Checkpoint extends TagState {
  readonly source: string;
  readonly text: string;
}

/** Cleans one growing passage. Finished paragraphs are cleaned once, so a call costs only its tail. */
export class PassageFilter {
  readonly startsHidden: boolean;
  readonly #redactor: Redactor;
  #done: Checkpoint;

  constructor(redactor: Redactor, startsHidden: boolean) {
    this.startsHidden = startsHidden;
    this.#redactor = redactor;
    this.#done = { source: "", text: "", hidden: startsHidden };
  }

  filter(source: string, growing: boolean): Filtered {
    // The checkpoint stands before its blank line, so the tail always shows how it begins.
    if (!source.startsWith(`${this.#done.source}\n\n`)) {
      this.#done = { source: "", text: "", hidden: this.startsHidden };
    }
    this.#advance(source);

    const tail = stripReasoning(source.slice(this.#done.source.length), this.#done);
    const begun = tail.fence || tail.hidden ? 0 : begunTag(tail.visible);
    const held = growing || begun >= MIN_CUT_TAG_CHARS ? begun : 0;
    const visible = tail.visible.slice(0, tail.visible.length - held);
    const text = this.#done.text + this.#redactor.prose(visible, growing);

    const word = text.length < 100 ? text.trim() : "";
    const silent = SILENCE_MARKERS.includes(word);
    const maySilence = growing && word !== "" && SILENCE_MARKERS.some((it) => it.startsWith(word));
    return { text: silent || maySilence ? "" : text, hidden: tail.hidden, silent };
  }

  #advance(source: string): void {
    const from = this.#done.source.length;
    const to = source.lastIndexOf("\n\n");
    if (to <= from) return;
    const { visible, fence, hidden } = stripReasoning(source.slice(from, to), this.#done);
    // A closing tag takes the blank line after it along, so the text cannot be parted there.
    if (/>\s*$/.test(source.slice(Math.max(from, to - 64), to))) return;
    const text = this.#done.text + this.#redactor.prose(visible);
    this.#done = { source: source.slice(0, to), text, fence, hidden };
  }
}
