import { KeyedLists } from "./keyed-list.ts";
import type { Entry, RunState, ToolExecutionInfo } from "./state.ts";

const callsById = new KeyedLists<Entry>((it) => (it.kind === "tool" ? it.callId : undefined));

export function append(state: RunState, entry: Entry): RunState {
  return { ...state, entries: callsById.append(state.entries, entry) };
}

export function replace(state: RunState, index: number, entry: Entry): RunState {
  return { ...state, entries: callsById.replace(state.entries, index, entry) };
}

export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;

export function findCall(
  { entries }: RunState,
  callId: string,
): { readonly index: number; readonly entry: ToolExecutionInfo } | undefined {
  const index = callsById.find(entries, callId);
  return index < 0 ? undefined : { index, entry: entries[index] as ToolExecutionInfo };
}

/** Searches from the end, since an event is nearly always about a recent entry. */
export function findEntry<Kind extends Entry["kind"]>(
  { entries }: RunState,
  kind: Kind,
  matches: (entry: EntryOf<Kind>) => boolean,
): { readonly index: number; readonly entry: EntryOf<Kind> } | undefined {
  const index = entries.findLastIndex((it) => it.kind === kind && matches(it as EntryOf<Kind>));
  return index < 0 ? undefined : { index, entry: entries[index] as EntryOf<Kind> };
}
