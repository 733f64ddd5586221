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
  const held = heldForPrompts(slots);
  const due = owed.filter((pair) => !held.has(pair));
  const contents = due.filter(({ wanted }) => wanted.role !== "status");
  const unsent = contents.find(({ slot }) => slot.id === undefined);
  const leading = statusBeforePrompt(due, unsent);
  if (leading) return { status: { pair: leading, priority: "prompt" }, mayCleanUp: false };
  const holdsContent = [...held].some(({ wanted }) => wanted.role !== "status");
  const awaitsFinal = unmatched.some(
    ({ wanted, slot }) => wanted.role === "answer" && slot.state.accepts === "final" && !ended,
  );
  return {
    content: chooseContent(slots, contents, unsent, ended),
    status: chooseStatus(slots, due, !ended && !unsent),
    mayCleanUp: ended ? contents.length === 0 : !unsent && !holdsContent && !awaitsFinal,
  };
}

/** The new messages that would land under the last open prompt. They wait until it is settled. */
function heldForPrompts({ pairs }: Slots): ReadonlySet<Pair> {
  const isOpen = ({ wanted }: Pair): boolean => wanted.prompt !== undefined;
  const isNew = ({ slot }: Pair): boolean => slot.id === undefined && !slot.givenUp;
  if (!pairs.some(isOpen)) return new Set();
  const lastToSend = pairs.findLastIndex((pair) => isOpen(pair) && isNew(pair));
  return new Set(pairs.slice(lastToSend + 1).filter(isNew));
}

/** A new status has Stop on it, and so gets one attempt before the open prompt under it is sent. */
function statusBeforePrompt(due: readonly Pair[], unsent: Pair | undefined): Pair | undefined {
  const next = due.find(({ slot }) => slot.id === undefined);
  if (next?.wanted.role !== "status" || unsent?.wanted.prompt === undefined) return undefined;
  const { call, failures } = next.slot.state;
  return call === undefined && failures === 0 ? next : undefined;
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
