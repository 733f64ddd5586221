import type { Settings } from "../settings.ts";
import { groupEntries, isWaiting, silentSince } from "../state/queries.ts";
import type { RunState } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { lastHeartbeatAt } from "./clock.ts";
import { formatDuration, linesOf } from "./format.ts";
import type { Line } from "./parts.ts";

/** After this long without an event, the heartbeat says that the agent is silent. */
const SILENCE_MS = 60_000;

export function waitingLines(state: RunState, strings: Strings): Line[] {
  const open = groupEntries(state).openPrompts;
  return linesOf(
    open.some((prompt) => prompt.kind === "approval") && strings.waitingForApproval,
    open.some((prompt) => prompt.kind === "question") && strings.waitingForAnswer,
  );
}

/** It counts down only with the heartbeat, so it costs no edits of its own. */
export function retryLines(state: RunState, { progress, strings }: Settings, now: number): Line[] {
  const { retryAt = now, updatedAt } = state;
  if (retryAt <= now) return [];
  const left = retryAt - Math.max(updatedAt, lastHeartbeatAt(state, progress, now) ?? updatedAt);
  const duration = formatDuration(Math.ceil(left / 1000) * 1000, strings);
  return linesOf(fill(strings.waitingToRetry, { duration }));
}

/** How long the slowest of the running tools usually takes, or 0 if that is not known. */
function usualDuration(state: RunState): number {
  const known = new Map(Object.entries(state.usualDurations ?? {}));
  if (known.size === 0) return 0;
  const running = groupEntries(state).active.filter((tool) => tool.status === "executing");
  return running.reduce((longest, { toolName }) => Math.max(longest, known.get(toolName) ?? 0), 0);
}

export function heartbeatLines(
  state: RunState,
  { progress, strings }: Settings,
  now: number,
): Line[] {
  const beat = lastHeartbeatAt(state, progress, now);
  if (beat === undefined) return [];
  const silence = isWaiting(state) ? 0 : beat - silentSince(state);
  const usual = usualDuration(state);
  const notes = linesOf(
    fill(strings.runningFor, { duration: formatDuration(beat - state.startedAt, strings) }),
    usual > 0 && fill(strings.usuallyTakes, { duration: formatDuration(usual, strings) }),
    silence >= SILENCE_MS &&
      fill(strings.silentFor, { duration: formatDuration(silence, strings) }),
  );
  return linesOf(notes.map((note) => note.text).join(" · "));
}
