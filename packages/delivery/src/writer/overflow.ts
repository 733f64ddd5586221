import type { Settings } from "@underway/core";
import type { FileRules } from "./layout.ts";
import type { Ledger } from "./ledger.ts";
import { WHOLE_ANSWER_LANE } from "./uploads.ts";

/** After this many failures, a long answer goes on in messages instead of as a file. */
const MAX_UPLOAD_FAILURES = 4;

export type OverflowSettings = Pick<Settings, "maxAnswerMessages" | "strings">;

/** Decides whether a long answer is cut and follows as a file, or goes on in messages. */
export class Overflow {
  readonly #ledger: Ledger;
  #uncut: boolean;

  constructor(ledger: Ledger, uncut = false) {
    this.#ledger = ledger;
    this.#uncut = uncut;
  }

  /** The file could not be uploaded. This is for good, so that no answer comes both ways. */
  get uncut(): boolean {
    return this.#uncut;
  }

  /** The rules for the next layout, given what has become of the uploads so far. */
  rules({ maxAnswerMessages, strings }: OverflowSettings, ended: boolean): FileRules {
    const whole = this.#ledger.slotIn(WHOLE_ANSWER_LANE);
    if (whole && whole.id === undefined && !whole.busy) {
      this.#uncut ||= whole.givenUp || whole.failures >= MAX_UPLOAD_FAILURES;
    }
    return {
      ended,
      strings,
      maxMessages: this.#uncut ? Infinity : maxAnswerMessages,
      isRefused: (lane) => this.#ledger.slotIn(lane)?.givenUp === true,
    };
  }
}
