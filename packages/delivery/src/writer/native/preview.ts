import type { MessageCall } from "../calls.ts";
import type { Pair } from "../slots.ts";

/** A platform's own way to preview an answer. The writer can go back to edits at any moment. */
export interface NativePreview {
  /** The call that shows this message, or `undefined` if it is to be sent or edited. */
  callFor(pair: Pair): MessageCall | undefined;
  /** Whether the preview already shows all that it can of this message. */
  covers?(pair: Pair): boolean;
  /** When the preview needs a call even though nothing has changed. */
  dueAt(pair: Pair): number | undefined;
}

/** Whether this is the last message of an answer that is still being written. */
export function isGrowing({ wanted }: Pair): boolean {
  return wanted.role === "answer" && wanted.provisional;
}

/** Whether a preview may begin here: the answer is growing, and no message can exist for it yet. */
export function canBegin(pair: Pair): boolean {
  return isGrowing(pair) && pair.slot.state.message.kind === "unsent";
}
