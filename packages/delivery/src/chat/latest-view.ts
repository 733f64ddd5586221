import type { RunState, Settings } from "@underway/core";
import { nextViewChangeAt } from "@underway/core/internal";
import { type View, view, type ViewContext } from "@underway/core/view";
import type { RunController } from "../run/run.ts";

/**
 * Gives a run's view as it is now. A writer asks before and after each write, so the same view is
 * given again until the run or the time changes it.
 */
export function latestView(
  run: RunController,
  context: Pick<ViewContext, "settings" | "canRetry" | "codeFor">,
): (alertedAt: number | undefined) => View {
  const { settings } = context;
  let last: { inputs: readonly unknown[]; until: number; view: View } | undefined;
  return (alertedAt) => {
    const now = run.clock.now();
    const inputs = [run.state, run.isBetweenProcesses, alertedAt];
    if (last && now < last.until && last.inputs.every((input, at) => input === inputs[at]))
      return last.view;
    const state = run.isBetweenProcesses ? restarting(run.snapshot(), settings) : run.snapshot();
    const until = nextViewChangeAt(state, settings.progress, now);
    last = { inputs, until, view: view(state, { ...context, now, alertedAt }) };
    return last.view;
  };
}

/** The status says why nothing moves. It would not while a passage is being written. */
function restarting(state: RunState, { strings }: Settings): RunState {
  return { ...state, report: strings.restarting, openPassage: undefined };
}
