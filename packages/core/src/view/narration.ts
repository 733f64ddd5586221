import { memoize } from "../memoize.ts";
import type { Settings } from "../settings.ts";
import { isBlank } from "../state/queries.ts";
import type { Entry, RunState } from "../state/state.ts";

/**
 * Nobody knows that words are narration until a call follows them. So up to this many characters
 * are held back, where sending them would alert the reader to a message that is then deleted.
 */
const MAX_HELD_CHARS = 400;

/** A run's passages by what follows them. Each is given by its index in the entries. */
interface Passages {
  /** Those before a tool call, with their text. Words before a question or a file belong to it. */
  readonly narration: ReadonlyMap<number, string>;
  /** Those that nothing follows yet. */
  readonly trailing: ReadonlyMap<number, string>;
  readonly trailingChars: number;
}

const sortPassages = memoize((entries: readonly Entry[]): Passages => {
  const narration = new Map<number, string>();
  const trailing = new Map<number, string>();
  entries.forEach((entry, key) => {
    if (entry.kind === "reasoning" || (entry.kind === "tool" && entry.agentId !== undefined))
      return;
    if (entry.kind === "text") {
      if (!isBlank(entry.text)) trailing.set(key, entry.text);
      return;
    }
    const isCall = entry.kind === "tool" || entry.kind === "approval";
    if (isCall) for (const [index, text] of trailing) narration.set(index, text);
    if (trailing.size > 0) trailing.clear();
  });
  const trailingChars = [...trailing.values()].reduce((sum, text) => sum + text.length, 0);
  return { narration, trailing, trailingChars };
});

/** `block` is a record of everything, so nothing is folded in it. */
export function folds({ streamMode, progress }: Settings): boolean {
  return progress.narration === "fold" && streamMode !== "block";
}

/** The same settings, for a place that cannot fold narration. */
export const keepingNarration = memoize((settings: Settings): Settings =>
  folds(settings)
    ? { ...settings, progress: { ...settings.progress, narration: "keep" } }
    : settings,
);

/** The passages that were written before a tool call, by their index in the entries. */
export function narrationOf({ entries }: RunState): ReadonlyMap<number, string> {
  return sortPassages(entries).narration;
}

/** Whether the passage at `key` is left out for now, as it may yet turn out to be narration. */
export function isHeld(state: RunState, key: number): boolean {
  const { trailing, trailingChars } = sortPassages(state.entries);
  return !state.end && trailing.has(key) && trailingChars <= MAX_HELD_CHARS;
}

/**
 * Whether there is narration that the chat leaves out. A run that ends with no answer after its
 * last call, or does not complete, shows all its words, since they may be all that it has to say.
 */
export function hasFolded(state: RunState, settings: Settings): boolean {
  if (!folds(settings)) return false;
  const { narration, trailing } = sortPassages(state.entries);
  if (narration.size === 0) return false;
  if (!state.end) return true;
  const lastCall = state.entries.findLastIndex((entry) => entry.kind === "tool");
  const answers =
    trailing.size > 0 ||
    state.entries.some((it, key) => key > lastCall && it.kind === "text" && !isBlank(it.text));
  return state.end.outcome === "completed" && answers;
}
