import { coalesce, heartbeat, type Logger } from "@underway/core";
import { map, type SchedulerLike } from "rxjs";
import type { Presenter } from "../contract/presenter.ts";
import type { Display } from "../chat/display.ts";

/** Often enough to read as continuous. */
const FRAME_MS = 40;

/** Hands runs to a channel that draws them by itself. */
export function presenterDisplay(
  presenter: Presenter,
  scheduler: SchedulerLike,
  logger: Logger,
): Display {
  async function succeeds(show: () => Promise<void>): Promise<boolean> {
    try {
      await show();
      return true;
    } catch (error) {
      logger.warn({ error }, "The channel could not show something");
      return false;
    }
  }

  return {
    adapt: (settings) => settings,
    // A presenter has no way to fetch anything.
    gathering: (agent) => agent,
    async show({ run, address, settings }) {
      const state$ = run.state$.pipe(
        heartbeat(settings.progress, run.clock),
        coalesce(FRAME_MS, {
          scheduler,
          isRepeat: () => false,
          isUrgent: (state, last) => state.entries.length !== last.entries.length,
        }),
        map(run.gate),
      );
      const delivered = await succeeds(() =>
        presenter.present(
          {
            id: run.id,
            settings,
            state$,
            act: (action, user, feedback) => run.act(action, user, feedback),
            answer: (text, user) => run.answer(text, user),
          },
          address,
        ),
      );
      return { delivered, undelivered: "", unconfirmedSends: 0 };
    },
    say: (address, lines) => succeeds(() => presenter.say(lines, address)),
    drain: (pending, graceMs) =>
      new Promise((resolve) => {
        const timeout = scheduler.schedule(() => resolve(), graceMs);
        void pending.then(() => {
          timeout.unsubscribe();
          resolve();
        });
      }),
  };
}
