import {
  coalesce,
  heartbeat,
  isOpenPrompt,
  type RunState,
  type Settings,
  view,
} from "@underway/core";
import { tap } from "rxjs";
import type { Activity } from "../contract/transport.ts";
import type { RunController } from "../run/run.ts";
import { encodeButton } from "../run/tokens.ts";
import { Writer, type WriterOptions } from "../writer/writer.ts";

/** However fast events come, a run's view is looked at no more often than this. */
const REVIEW_INTERVAL_MS = 100;

export type Chat = Pick<WriterOptions, "transport" | "budget" | "address" | "scheduler" | "logger">;

export interface Presentation extends Pick<WriterOptions, "after"> {
  readonly settings: Settings;
  readonly canRetry: boolean;
  readonly buttons: boolean;
}

/** Shows a run in a chat, from its current state until the chat matches its last. */
export function present(
  run: RunController,
  chat: Chat,
  { settings, canRetry, buttons, after }: Presentation,
): Writer {
  const { scheduler } = chat;
  const codeFor = buttons ? undefined : (entry: number): string => run.prompts.codeFor(entry);

  const writer = new Writer({
    ...chat,
    after,
    buttonData: (action) => (buttons ? encodeButton(run.id, action) : undefined),
    onUnshowable: (entry) => run.prompts.refuse(entry),
    frame: (alertedAt) => ({
      view: view(run.gate(run.state), {
        settings,
        now: scheduler.now(),
        alertedAt,
        canRetry,
        codeFor,
      }),
      activity: activityOf(run.state),
    }),
  });

  let reviewed = run.state;
  run.state$
    .pipe(
      heartbeat(settings.progress, scheduler),
      tap(() => writer.touch()),
      coalesce(REVIEW_INTERVAL_MS, {
        scheduler,
        // A heartbeat repeats the state, and changes its view.
        isRepeat: () => false,
        isUrgent: (state, last) => state.entries.length !== last.entries.length,
      }),
    )
    .subscribe((state) => {
      writer.review(state.end !== undefined || promptsDiffer(state, reviewed));
      reviewed = state;
    });
  return writer;
}

function activityOf(state: RunState): Activity {
  if (state.end) return "idle";
  return state.entries.some(isOpenPrompt) ? "waiting" : "working";
}

function promptsDiffer(state: RunState, earlier: RunState): boolean {
  return state.entries.some(
    (entry, key) =>
      (entry.kind === "approval" || entry.kind === "question") && entry !== earlier.entries[key],
  );
}
