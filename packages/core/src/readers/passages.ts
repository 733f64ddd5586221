const SENTENCE_END = /[.!?:。！？：]$/;

/**
 * Sorts the text parts of an AI SDK stream into passages. A provider ends its text part whenever
 * reasoning comes, even in the middle of a word, so a new part is not always a new passage.
 */
export class Passages {
  /** From a part's id to its passage. Some providers use an id again for a new part. */
  readonly #segments = new Map<string, string>();
  #count = 0;
  #last: { readonly id: string; readonly segment: string; readonly text: string } | undefined;
  #hasReasoned = false;

  /** After a tool call, no new part continues what came before. */
  close(): void {
    this.#last = undefined;
  }

  /** A text part begins. */
  start(id: string): void {
    this.#segments.delete(id);
  }

  /** The ids of a new step mean nothing that they meant before. */
  startStep(): void {
    this.close();
    this.#segments.clear();
  }

  noteReasoning(): void {
    this.#hasReasoned = true;
  }

  /** The `segment` that this delta belongs to. */
  segmentOf(id: string, text: string): string {
    const segment = this.#segments.get(id) ?? this.#continued(id, text) ?? `text-${++this.#count}`;
    this.#segments.set(id, segment);
    this.#last = { id, segment, text };
    this.#hasReasoned = false;
    return segment;
  }

  #continued(id: string, text: string): string | undefined {
    const last = this.#last;
    if (!last || !this.#hasReasoned) return undefined;
    // Two separate messages would run together without a space.
    const isSeparate = id !== last.id && SENTENCE_END.test(last.text) && /^\S/.test(text);
    return isSeparate ? undefined : last.segment;
  }
}
