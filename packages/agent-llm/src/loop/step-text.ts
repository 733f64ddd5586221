import { mayBeRawCall } from "./raw-calls.ts";
import type { Run } from "./run.ts";

const BETWEEN_PASSAGES = "\n\n";

/**
 * Shows the text of one step, however many tries it takes. What a failed try wrote stays until the
 * next has something to put in its place.
 */
export class StepText {
  readonly #stepId: number;
  readonly #emit: Run["emit"];
  /** The passages of this try, by segment. */
  #written = new Map<string, string>();
  /** The segments that have text in the chat, from any try. */
  readonly #shown = new Set<string>();
  #isLive = false;

  constructor(stepId: number, emit: Run["emit"]) {
    this.#stepId = stepId;
    this.#emit = emit;
  }

  get text(): string {
    return [...this.#written.values()].join(BETWEEN_PASSAGES);
  }

  startTry(): void {
    this.#written = new Map();
    this.#isLive = false;
  }

  add(passage: string, text: string): void {
    const segment = `${this.#stepId}:${passage}`;
    this.#written.set(segment, (this.#written.get(segment) ?? "") + text);
    if (this.#isLive) {
      this.#shown.add(segment);
      this.#emit({ type: "text_delta", text, segment });
    } else if (!mayBeRawCall(this.text)) this.show();
  }

  /** Takes back everything from this index of `text` on. */
  cutAt(index: number): void {
    let room = index;
    for (const [segment, text] of this.#written) {
      this.#written.set(segment, text.slice(0, Math.max(room, 0)).trimEnd());
      room -= text.length + BETWEEN_PASSAGES.length;
    }
    this.#isLive = false;
  }

  /** Makes the chat hold this try's text and no other. */
  show(): void {
    if (this.#isLive) return;
    this.#isLive = true;
    for (const segment of new Set([...this.#shown, ...this.#written.keys()])) {
      const text = this.#written.get(segment) ?? "";
      if (this.#shown.has(segment)) this.#emit({ type: "text_replace", text, segment });
      else if (text !== "") {
        this.#shown.add(segment);
        this.#emit({ type: "text_delta", text, segment });
      }
    }
  }
}
