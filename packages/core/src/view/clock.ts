import type { ProgressSettings } from "../settings.ts";
import { isWaiting } from "../state/queries.ts";
import type { RunState } from "../state/state.ts";

/** Reasoning shorter than this is part of a quick answer, and gets no status. */
const THINKING_DELAY_MS = 1500;

/** A wait for a person may take days. Once it has taken this long, the heartbeat slows to this. */
const LONG_WAIT_MS = 3_600_000;

function isLongWait(state: RunState, now: number): boolean {
  return now - state.updatedAt >= LONG_WAIT_MS && isWaiting(state);
}

/** The time of the latest heartbeat, if there has been one. */
export function lastHeartbeatAt(
  state: RunState,
  progress: ProgressSettings,
  now: number,
): number | undefined {
  const first = state.startedAt + progress.longTaskThresholdMs;
  if (!progress.heartbeatEnabled || now < first) return undefined;
  if (isLongWait(state, now)) return now - ((now - state.updatedAt) % LONG_WAIT_MS);
  return now - ((now - first) % progress.heartbeatIntervalMs);
}

/** When the run's reasoning has lasted, or will have lasted, long enough to be shown. */
export function thinkingShowsAt(state: RunState, progress: ProgressSettings): number {
  if (!progress.showThinking) return Infinity;
  const left = THINKING_DELAY_MS - state.reasonedMs;
  return left <= 0 ? state.startedAt : (state.reasoningSince ?? Infinity) + left;
}

/** The next time at which the view of this state changes with no event. */
export function nextViewChangeAt(state: RunState, progress: ProgressSettings, now: number): number {
  if (state.end) return Infinity;
  const last = lastHeartbeatAt(state, progress, now);
  const beat =
    last === undefined
      ? state.startedAt + progress.longTaskThresholdMs
      : last + (isLongWait(state, now) ? LONG_WAIT_MS : progress.heartbeatIntervalMs);
  const thinking = thinkingShowsAt(state, progress);
  const { retryAt = now } = state;
  return Math.min(
    retryAt > now ? retryAt : Infinity,
    progress.heartbeatEnabled ? beat : Infinity,
    thinking > now ? thinking : Infinity,
  );
}
