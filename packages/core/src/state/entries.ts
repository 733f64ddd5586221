import { KeyedLists } from "./keyed-list.ts";
import type { Entry, RunState, ToolExecutionInfo } from "./state.ts";

const callKey = (callId: string): string => `call ${callId}`;
const segmentKey = (segment: string): string => `segment ${segment}`;

const lists = new KeyedLists<Entry>((entry) => {
  if (entry.kind === "tool") return callKey(entry.callId);
  return entry.kind === "text" && entry.segment !== undefined
    ? segmentKey(entry.segment)
    : undefined;
});

export function append(state: RunState, entry: Entry): RunState {
  return { ...state, entries: lists.append(state.entries, entry) };
}

export function replace(state: RunState, index: number, entry: Entry): RunState {
  return { ...state, entries: lists.replace(state.entries, index, entry) };
}

export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;

export function findCall(
  { entries }: RunState,
  callId: string,
): { readonly index: number; readonly entry: ToolExecutionInfo } | undefined {
  const index = lists.find(entries, callKey(callId));
  return index < 0 ? undefined : { index, entry: entries[index] as ToolExecutionInfo };
}

/** The index of the passage with this `segment`, which is nearly always the open one. */
export function findSegment(
  { entries, openPassage }: RunState,
  segment: string,
): number | undefined {
  const open = openPassage === undefined ? undefined : entries[openPassage];
  if (open?.kind === "text" && open.segment === segment) return openPassage;
  const index = lists.find(entries, segmentKey(segment));
  return index < 0 ? undefined : index;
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
