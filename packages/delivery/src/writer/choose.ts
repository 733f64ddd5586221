import type { Priority } from "../budget/priority.ts";
import type { Pair, Slots } from "./slots.ts";

export interface Chosen {
  readonly pair: Pair;
  readonly priority: Priority;
}

export interface Choices {
  /** The next write of the answer, a prompt or a notice. */
  readonly content?: Chosen;
  readonly status?: Chosen;
  /** Whether old messages may be removed. Their replacements must be in the chat first. */
  readonly mayCleanUp: boolean;
}

/** Picks, from all that differs between the view and the chat, what may be written next. */
export function choose(slots: Slots, ended: boolean): Choices {
  const unmatched = slots.unmatched();
  const owed = unmatched.filter(
    ({ slot, wanted }) => !slot.givenUp && !(slot.state.accepts === "final" && wanted.provisional),
  );
  const contents = owed.filter(({ wanted }) => wanted.role !== "status");
  const unsent = contents.find(({ slot }) => slot.id === undefined);
  const awaitsFinal = unmatched.some(
    ({ wanted, slot }) => wanted.role === "answer" && slot.state.accepts === "final" && !ended,
  );
  return {
    content: chooseContent(slots, contents, unsent, ended),
    status: chooseStatus(slots, owed, !ended && !unsent),
    mayCleanUp: ended ? contents.length === 0 : !unsent && !awaitsFinal,
  };
}

function chooseContent(
  slots: Slots,
  contents: readonly Pair[],
  unsent: Pair | undefined,
  ended: boolean,
): Chosen | undefined {
  const [first] = contents;
  const prompt = contents.find(({ wanted }) => wanted.role === "prompt");
  if (!first) return undefined;
  // A prompt goes before edits. Unsent messages above it must be sent first, and get its priority.
  if (prompt)
    return { pair: prompt.slot.id === undefined ? (unsent ?? prompt) : prompt, priority: "prompt" };
  if (first.wanted.role === "notice") return { pair: first, priority: "first" };
  if (ended) {
    // An edit moves no message, so the rest of a finished answer need not wait for one.
    const next = contents.find(({ slot }) => slot.state.call !== "edit");
    return { pair: next?.wanted.role === "answer" ? next : first, priority: "answer" };
  }
  const answerIsShown = slots.pairs.some(
    ({ wanted, slot }) => wanted.role === "answer" && (slot.id ?? slot.state.shown) !== undefined,
  );
  return { pair: first, priority: answerIsShown ? "preview" : "first" };
}

function chooseStatus(slots: Slots, owed: readonly Pair[], maySend: boolean): Chosen | undefined {
  const pair = owed.find(({ wanted }) => wanted.role === "status");
  if (!pair || (pair.slot.state.message.kind === "unsent" && !maySend)) return undefined;
  const hasMessage = slots.pairs.some(({ slot }) => slot.id !== undefined);
  return { pair, priority: hasMessage ? "status" : "first" };
}
