import type { Entry, RunState } from "./state.ts";

export function append(state: RunState, entry: Entry): RunState {
  return { ...state, entries: [...state.entries, entry] };
}

export function replace(state: RunState, index: number, entry: Entry): RunState {
  return { ...state, entries: state.entries.with(index, entry) };
}

export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;

/** Searches from the end, since an event is nearly always about a recent entry. */
export function findEntry<Kind extends Entry["kind"]>(
  { entries }: RunState,
  kind: Kind,
  matches: (entry: EntryOf<Kind>) => boolean,
): { readonly index: number; readonly entry: EntryOf<Kind> } | undefined {
  const index = entries.findLastIndex((it) => it.kind === kind && matches(it as EntryOf<Kind>));
  return index < 0 ? undefined : { index, entry: entries[index] as EntryOf<Kind> };
}
