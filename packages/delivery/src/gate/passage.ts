import { type CleanedStart, continues, extend, START } from "./cleaned-start.ts";
import { stripCitationMarkers } from "./citation-markers.ts";
import { unfinishedTagLength, stripReasoning, type TagState } from "./reasoning-tags.ts";
import type { Redacted, SecretStream } from "./secret-stream.ts";
import type { Redactor } from "./secrets.ts";

/** What a model writes, as its whole answer, to say that no answer is due. */
const SILENCE_MARKERS = ["NO_REPLY", "[SILENT]"];

export interface Filtered extends Redacted {
  /** The passage ends inside reasoning. */
  readonly hidden: boolean;
  /** The passage is only a marker for silence. */
  readonly silent: boolean;
}

/**
 * Cleans one growing passage. Each call reads only its new end. Markers and reasoning are removed
 * first, because that may join the two halves of a secret.
 */
export class PassageFilter {
  readonly startsHidden: boolean;
  readonly secrets: SecretStream;
  #stripped: CleanedStart & TagState;

  constructor(redactor: Redactor, startsHidden: boolean, carried = "") {
    this.startsHidden = startsHidden;
    this.secrets = redactor.stream(carried);
    this.#stripped = { ...START, hidden: startsHidden };
  }

  filter(source: string, growing: boolean): Filtered {
    const { visible, hidden } = this.#strip(stripCitationMarkers(source, growing), growing);
    const { text, undecided, carry, continuesSecret } = this.secrets.redact(visible, growing);
    const word = text.length < 100 ? text.trim() : "";
    const silent = SILENCE_MARKERS.includes(word);
    const maySilence = growing && word !== "" && SILENCE_MARKERS.some((it) => it.startsWith(word));
    const shown = silent || maySilence ? "" : text;
    return { text: shown, undecided, carry, continuesSecret, hidden, silent };
  }

  #strip(source: string, growing: boolean): { visible: string; hidden: boolean } {
    if (!this.startsHidden && !source.includes("<")) return { visible: source, hidden: false };
    if (!continues(source, this.#stripped)) {
      this.#stripped = { ...START, hidden: this.startsHidden };
    }
    const fresh = paragraphsAfter(source, this.#stripped);
    // The blank line after a closing tag is removed with the tag, so the cleaned start cannot end there.
    if (fresh !== "" && !fresh.trimEnd().endsWith(">")) {
      const { visible, ...state } = stripReasoning(fresh, this.#stripped, true);
      if (!state.hidden)
        this.#stripped = { ...state, ...extend(this.#stripped, source, fresh, visible, "\n\n") };
    }

    const done = this.#stripped;
    const { visible, hidden, fence } = stripReasoning(
      source.slice(done.source.length),
      done,
      growing,
    );
    const held = fence ? 0 : unfinishedTagLength((done.before ?? "") + visible, growing);
    return { visible: done.text + visible.slice(0, visible.length - held), hidden };
  }
}

function paragraphsAfter(source: string, done: CleanedStart): string {
  const rest = source.slice(done.source.length);
  return rest.slice(0, Math.max(0, rest.lastIndexOf("\n\n")));
}
