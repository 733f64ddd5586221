import type { Priority } from "../budget/priority.ts";
import type { Ledger, Pair } from "./ledger.ts";

export interface Chosen {
  readonly pair: Pair;
  readonly priority: Priority;
}

export interface Choices {
  /** The next write of the answer, a prompt or a notice. */
  readonly content?: Chosen;
  readonly status?: Chosen;
  /** Whether old messages may go, which is only once what replaces them is there. */
  readonly maySweep: boolean;
}

/** Picks, from all that differs between the view and the chat, what may be written next. */
export function choose(ledger: Ledger, ended: boolean): Choices {
  const unmatched = ledger.unmatched();
  const owed = unmatched.filter(
    ({ slot, wanted }) => !slot.givenUp && !(slot.finalOnly && wanted.provisional),
  );
  const contents = owed.filter(({ wanted }) => wanted.role !== "status");
  const unsent = contents.find(({ slot }) => slot.id === undefined);
  const held = unmatched.some(
    ({ wanted, slot }) => wanted.role === "answer" && slot.finalOnly && !ended,
  );
  return {
    content: chooseContent(ledger, contents, unsent, ended),
    status: chooseStatus(ledger, owed, !ended && !unsent),
    maySweep: ended ? contents.length === 0 : !unsent && !held,
  };
}

function chooseContent(
  ledger: Ledger,
  contents: readonly Pair[],
  unsent: Pair | undefined,
  ended: boolean,
): Chosen | undefined {
  const [first] = contents;
  const prompt = contents.find(({ wanted }) => wanted.role === "prompt");
  if (!first) return undefined;
  // A prompt overtakes edits. But new messages keep their order, so those above it share its haste.
  if (prompt)
    return { pair: prompt.slot.id === undefined ? (unsent ?? prompt) : prompt, priority: "prompt" };
  if (first.wanted.role === "notice") return { pair: first, priority: "first" };
  if (ended) {
    // An edit moves no message, so the rest of a finished answer need not wait for one.
    const next = contents.find(({ slot }) => !slot.editing);
    return { pair: next?.wanted.role === "answer" ? next : first, priority: "answer" };
  }
  const begun = ledger.pairs.some(
    ({ wanted, slot }) => wanted.role === "answer" && (slot.id ?? slot.shown) !== undefined,
  );
  return { pair: first, priority: begun ? "preview" : "first" };
}

function chooseStatus(ledger: Ledger, owed: readonly Pair[], maySend: boolean): Chosen | undefined {
  const pair = owed.find(({ wanted }) => wanted.role === "status");
  if (!pair || (pair.slot.id === undefined && !pair.slot.inDoubt && !maySend)) return undefined;
  const alive = ledger.pairs.some(({ slot }) => slot.id !== undefined);
  return { pair, priority: alive ? "status" : "first" };
}
