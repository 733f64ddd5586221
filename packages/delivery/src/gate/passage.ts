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

/** The start of a text and what it became. It stops before white space, which the tail then has. */
interface Checkpoint {
  readonly source: string;
  readonly gap: string;
  readonly text: string;
}

const START: Checkpoint = { source: "", gap: "", text: "" };

/**
 * Cleans one growing passage. What is finished is cleaned once, so a call costs only its tail.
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
    if (!this.startsHidden && !source.includes("<")) return { visible: source, hidden: false };
    if (!continues(source, this.#stripped)) {
      this.#stripped = { ...START, hidden: this.startsHidden };
    }
    const fresh = paragraphsAfter(source, this.#stripped);
    // A closing tag takes the blank line after it along, so the text cannot be parted there.
    if (fresh !== "" && !fresh.trimEnd().endsWith(">")) {
      const { visible, ...state } = stripReasoning(fresh, this.#stripped);
      if (!state.hidden)
        this.#stripped = { ...state, ...extend(this.#stripped, source, fresh, visible, "\n\n") };
    }

    const done = this.#stripped;
    const { visible, hidden, fence } = stripReasoning(source.slice(done.source.length), done);
    const held = fence ? 0 : begunTag(visible, growing);
    return { visible: done.text + visible.slice(0, visible.length - held), hidden };
  }

  #redact(source: string, growing: boolean): string {
    if (!continues(source, this.#redacted)) this.#redacted = START;
    const { length } = this.#redacted.source;
    const tail = source.slice(length);
    const at = Math.max(0, tail.lastIndexOf(" "), tail.lastIndexOf("\n"));
    const [fresh, gap] = [tail.slice(0, at), tail.charAt(at)];
    const text = fresh === "" ? undefined : this.#redactor.before(gap, fresh);
    if (text !== undefined) this.#redacted = extend(this.#redacted, source, fresh, text, gap);
    const done = this.#redacted;
    return done.text + this.#redactor.prose(source.slice(done.source.length), growing);
  }
}

function continues(source: string, done: Checkpoint): boolean {
  // On a long text this is many times quicker than `startsWith`.
  const { length } = done.source;
  return source.slice(0, length) === done.source && source.startsWith(done.gap, length);
}

function paragraphsAfter(source: string, done: Checkpoint): string {
  return source.slice(done.source.length, Math.max(0, source.lastIndexOf("\n\n")));
}

function extend(
  done: Checkpoint,
  source: string,
  fresh: string,
  text: string,
  gap: string,
): Checkpoint {
  const read = source.slice(0, done.source.length + fresh.length);
  // Text that needed no cleaning is shared. Pieces would each keep an old copy of the source alive.
  const isUntouched = text === fresh && done.text === done.source;
  return { source: read, gap, text: isUntouched ? read : done.text + text };
}
