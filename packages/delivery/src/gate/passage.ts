import { begunTag, stripReasoning, type TagState } from "./reasoning-tags.ts";
import type { Redactor } from "./secrets.ts";

/** What a model writes, as its whole answer, to say that no answer is due. */
const SILENCE_MARKERS = ["NO_REPLY", "[SILENT]"];

export interface Filtered {
  readonly text: string;
  /** The passage ends inside reasoning. */
  readonly hidden: boolean;
  /** The passage is only a marker for silence. */
  readonly silent: boolean;
}

/** Whole paragraphs and what they became. It stops before a blank line, which the tail then has. */
interface Checkpoint {
  readonly source: string;
  readonly text: string;
}

const START: Checkpoint = { source: "", text: "" };

/**
 * Cleans one growing passage. Finished paragraphs are cleaned once, so a call costs only its tail.
 * Reasoning goes first, because taking it out may join the two halves of a secret.
 */
export class PassageFilter {
  readonly startsHidden: boolean;
  readonly #redactor: Redactor;
  #stripped: Checkpoint & TagState;
  #redacted = START;

  constructor(redactor: Redactor, startsHidden: boolean) {
    this.startsHidden = startsHidden;
    this.#redactor = redactor;
    this.#stripped = { ...START, hidden: startsHidden };
  }

  filter(source: string, growing: boolean): Filtered {
    const { visible, hidden } = this.#strip(source, growing);
    const text = this.#redact(visible, growing);
    const word = text.length < 100 ? text.trim() : "";
    const silent = SILENCE_MARKERS.includes(word);
    const maySilence = growing && word !== "" && SILENCE_MARKERS.some((it) => it.startsWith(word));
    return { text: silent || maySilence ? "" : text, hidden, silent };
  }

  #strip(source: string, growing: boolean): { visible: string; hidden: boolean } {
    if (!continues(source, this.#stripped)) {
      this.#stripped = { ...START, hidden: this.startsHidden };
    }
    const fresh = paragraphsAfter(source, this.#stripped);
    // A closing tag takes the blank line after it along, so the text cannot be parted there.
    if (fresh !== "" && !fresh.trimEnd().endsWith(">")) {
      const { visible, ...state } = stripReasoning(fresh, this.#stripped);
      if (!state.hidden) this.#stripped = { ...state, ...extend(this.#stripped, fresh, visible) };
    }

    const done = this.#stripped;
    const { visible, hidden, fence } = stripReasoning(source.slice(done.source.length), done);
    const held = fence ? 0 : begunTag(visible, growing);
    return { visible: done.text + visible.slice(0, visible.length - held), hidden };
  }

  #redact(source: string, growing: boolean): string {
    if (!continues(source, this.#redacted)) this.#redacted = START;
    const fresh = paragraphsAfter(source, this.#redacted);
    const text = fresh === "" ? undefined : this.#redactor.paragraphs(fresh);
    if (text !== undefined) this.#redacted = extend(this.#redacted, fresh, text);
    const done = this.#redacted;
    return done.text + this.#redactor.prose(source.slice(done.source.length), growing);
  }
}

function continues(source: string, done: Checkpoint): boolean {
  return source.startsWith(done.source) && source.startsWith("\n\n", done.source.length);
}

function paragraphsAfter(source: string, done: Checkpoint): string {
  return source.slice(done.source.length, Math.max(0, source.lastIndexOf("\n\n")));
}

function extend(done: Checkpoint, source: string, text: string): Checkpoint {
  return { source: done.source + source, text: done.text + text };
}
