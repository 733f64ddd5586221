import type { Settings } from "@underway/core";
import type { FileRules } from "./layout.ts";
import type { Slots } from "./slots.ts";
import { WHOLE_ANSWER_LANE } from "./uploads.ts";

/** After this many failures, a long answer goes on in messages instead of as a file. */
const MAX_UPLOAD_FAILURES = 4;

export type OverflowSettings = Pick<Settings, "maxAnswerMessages" | "strings">;

/** Decides whether a long answer is cut and follows as a file, or goes on in messages. */
export class Overflow {
  readonly #slots: Slots;
  #uncut: boolean;

  constructor(slots: Slots, uncut = false) {
    this.#slots = slots;
    this.#uncut = uncut;
  }

  /** The file could not be uploaded. It stays true, so the answer never comes as both a file and messages. */
  get uncut(): boolean {
    return this.#uncut;
  }

  /** The rules for the next layout, given what has become of the uploads so far. */
  rules({ maxAnswerMessages, strings }: OverflowSettings, ended: boolean): FileRules {
    const whole = this.#slots.firstIn(WHOLE_ANSWER_LANE);
    if (whole && whole.id === undefined && !whole.state.call) {
      this.#uncut ||= whole.givenUp || whole.state.failures >= MAX_UPLOAD_FAILURES;
    }
    return {
      ended,
      strings,
      maxMessages: this.#uncut ? Infinity : maxAnswerMessages,
      isRefused: (lane) => this.#slots.firstIn(lane)?.givenUp === true,
    };
  }
}
