import {
  type AgentEvent,
  coalesce,
  initialState,
  type Logger,
  type RunState,
  type Settings,
} from "@underway/core";
import { eventsBetween, toolsOf } from "@underway/core/state";
import type { Run, Secrets } from "@underway/delivery";
import { finalize, map, type SchedulerLike, takeWhile } from "rxjs";
import { maskOf } from "../config/secrets.ts";
import { RecordingFile } from "./file.ts";

/** Changes closer together than this are merged. No chat is updated that often. */
const MERGE_MS = 50;
const FILE_LEFT_OUT = Buffer.from("The recording leaves out a file's contents.").toString("base64");

/** Saves a run as it goes. It never throws, and never affects the run. */
export type Recorder = (run: Run, settings: Settings) => void;

export interface RecorderOptions {
  readonly secrets: () => Secrets;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

/**
 * Records each run as a file of events in `dir`. They are derived from states that have passed the
 * exit gate, since an agent's own events may hold a secret in pieces that no filter would recognise.
 */
export function createRecorder(dir: string, options: RecorderOptions): Recorder {
  const { secrets, scheduler, logger } = options;
  const mask = (text: string): string => maskOf(secrets())(text);
  // The gate leaves ids and settings alone, as no chat shows them.
  const lineOf = (event: AgentEvent): string =>
    JSON.stringify(event, (key, value: unknown) =>
      typeof value === "string" && key.endsWith("Id") ? mask(value) : value,
    );

  return (run, { streamMode, nativeStreaming, progress }) => {
    const { startedAt } = run.snapshot();
    const file = new RecordingFile(dir, run.id, startedAt, logger);
    const settings: unknown = JSON.parse(
      JSON.stringify({ streamMode, nativeStreaming, progress }),
      (_key, value: unknown) => (typeof value === "string" ? mask(value) : value),
    );
    file.append([lineOf({ type: "run_start", runId: run.id, at: 0, meta: { settings } })]);

    let saved = initialState(run.id, startedAt);
    const linesUpTo = (state: RunState): string[] => {
      const at = Math.max(0, state.updatedAt - startedAt);
      const events = eventsBetween(saved, state);
      saved = state;
      return events.map((event) => lineOf({ ...shareable(event, state), at }));
    };
    run.state$
      .pipe(
        coalesce(MERGE_MS, {
          scheduler,
          isUrgent: (state, last) => state.entries.length !== last.entries.length,
        }),
        takeWhile(() => file.isOpen),
        map(() => linesUpTo(run.snapshot())),
        finalize(() => file.close()),
      )
      .subscribe({ next: (lines) => file.append(lines), error: (error) => file.fail(error) });
  };
}

/** Recordings get shared, so files are left out and an approval gets its call's redacted arguments. */
function shareable(event: AgentEvent, state: RunState): AgentEvent {
  if (event.type === "file" && event.data !== undefined) return { ...event, data: FILE_LEFT_OUT };
  if (event.type !== "approval_request") return event;
  const call = toolsOf(state).find(({ callId }) => callId === event.callId);
  return {
    ...event,
    ...(event.args !== undefined && { args: call?.args }),
    action: undefined,
    ...(event.scope?.command !== undefined && { scope: { ...event.scope, command: "…" } }),
  };
}
