import { heartbeat, type RunState, type Settings } from "@underway/core";
import { memoize, outcomePanel } from "@underway/core/internal";
import { isWaiting } from "@underway/core/state";
import { type Task, tasksOf } from "@underway/core/view";
import { tap } from "rxjs";
import type { Activity } from "../contract/transport.ts";
import { owingItsEnding, type RunRecord } from "../journal/journal.ts";
import { JournalSaver } from "../journal/saver.ts";
import { trimmed } from "../journal/trim.ts";
import type { RunController } from "../run/run.ts";
import { draftIdOf, encodeButton } from "../run/tokens.ts";
import { fileLane } from "../writer/uploads.ts";
import type { Delivery, Writer } from "../writer/writer.ts";
import type { DisplayedRun } from "./display.ts";
import type { KnownRun } from "./known-runs.ts";
import { latestView } from "./latest-view.ts";
import type { Outbox } from "./outbox.ts";
import { promptsDiffer, whenWorthReviewing } from "./reviews.ts";

/** Shows a run in a chat, from its current state until the chat matches its last. */
export function showRun(
  displayed: DisplayedRun,
  outbox: Outbox,
): Pick<KnownRun, "messages"> & { readonly delivery: Promise<Delivery> } {
  const { run, address, settings, buttons, journal, earlier, onWrite } = displayed;
  const { scheduler, logger } = outbox.account;
  const { canRetry, clock } = run;
  const codeFor = buttons ? undefined : (entry: number): string => run.prompts.codeFor(entry);
  const viewOf = latestView(run, { settings, canRetry, codeFor });
  // The writer counts on the account's clock, and the state and the record on the run's.
  const ahead = clock.now() - scheduler.now();
  let delivered = true;

  const record = (): RunRecord => {
    const chat = writer.record();
    const isUploaded = (entry: number): boolean =>
      chat.messages.some(({ lane, id }) => lane === fileLane(entry) && id !== undefined);
    const state = trimmed(run.snapshot(), isUploaded);
    const saved = { ...chat, address, state, alertedAt: shifted(chat.alertedAt, ahead) };
    return delivered || run.isSuspended ? saved : owingItsEnding(saved);
  };
  const saver = journal && new JournalSaver(journal, record, logger);

  // A stream that an earlier process left open must be stopped, whatever the settings say now.
  const isNative = settings.nativeStreaming || earlier?.messages.some((it) => it.streaming);

  const writer: Writer = outbox.write(
    {
      address,
      earlier: earlier && { ...earlier, alertedAt: shifted(earlier.alertedAt, -ahead) },
      settings,
      save: saver?.save,
      onWrite,
      native: isNative
        ? { draftId: draftIdOf(run.id), tasks: memoizedTasks(run, settings) }
        : undefined,
      buttonData: (action) =>
        buttons ? encodeButton(run.id, action, run.prompts.tagFor(action)) : undefined,
      onUnshowable: (entry) => run.prompts.refuse(entry),
      frame: (alertedAt) => ({
        view: displayed.view ?? viewOf(shifted(alertedAt, ahead)),
        activity: activityOf(run.snapshot()),
        outcome: outcomeOf(run.snapshot(), settings),
      }),
    },
    () => run.state.end !== undefined,
  );

  let reviewed = run.state;
  run.state$
    .pipe(
      heartbeat(settings.progress, clock),
      tap(() => writer.touch()),
      whenWorthReviewing(scheduler),
    )
    .subscribe((state) => {
      writer.review(state.end !== undefined || promptsDiffer(state, reviewed));
      reviewed = state;
    });
  saver?.follow(run.state$, scheduler);
  void run.ended.then(() => run.isSuspended && writer.leave());

  return {
    messages: () => writer.record().messages,
    delivery: Promise.all([writer.done, run.ended]).then(async ([delivery]) => {
      ({ delivered } = delivery);
      await saver?.close();
      return delivery;
    }),
  };
}

function shifted(time: number | undefined, byMs: number): number | undefined {
  return time === undefined ? undefined : time + byMs;
}

function memoizedTasks(run: RunController, settings: Settings): () => readonly Task[] {
  const tasks = memoize((state: RunState) => tasksOf(run.gate(state), settings));
  return () => tasks(run.state);
}

function outcomeOf(state: RunState, { strings }: Settings): string | undefined {
  const { end } = state;
  return end && outcomePanel({ ...state, end }, strings, false).lines[0]?.text;
}

function activityOf(state: RunState): Activity {
  if (state.end) return "idle";
  return isWaiting(state) ? "waiting" : "working";
}
