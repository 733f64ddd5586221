import { type Action, detailsPanel, type Panel, type Settings, type Strings } from "@underway/core";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundPress, InboundStop } from "../contract/inbound.ts";
import type { RunController } from "../run/run.ts";
import { decodeButton } from "../run/tokens.ts";
import type { Verdict } from "./types.ts";

/** A run whose buttons may still be pressed. */
export interface KnownRun {
  readonly run: RunController;
  readonly address: Address;
  readonly settings: Settings;
  /** Cleared once it is used, so that two presses start one run. */
  onRetry: (() => void) | undefined;
}

/** What a press can bring about in the chat, besides changing its run. */
export interface PressEffects {
  post(known: KnownRun, panel: Panel): void;
  tidy(press: InboundPress, how: "remove" | "removeButtons"): void;
}

/** Acts on a press, and returns the private note for whoever made it, if there is one. */
export function handlePress(
  press: InboundPress,
  runs: ReadonlyMap<string, KnownRun>,
  effects: PressEffects,
  defaults: Strings,
): string | undefined {
  const button = decodeButton(press.data);
  const known = button && runs.get(button.runId);
  if (!button || !known) {
    // Buttons outlive the process that made them, so an unknown one is an ordinary case.
    const dismisses = button?.action.verb === "dismiss";
    effects.tidy(press, dismisses ? "remove" : "removeButtons");
    return dismisses ? undefined : defaults.buttonExpired;
  }
  const { strings } = known.settings;
  const notes = {
    accepted: undefined,
    "not-yours": strings.notYours,
    "not-open": strings.buttonExpired,
  };
  return notes[act(button.action, known, press, effects)];
}

function act(action: Action, known: KnownRun, press: InboundPress, effects: PressEffects): Verdict {
  const { run, onRetry } = known;
  if (!run.mayControl(press.user)) return "not-yours";
  switch (action.verb) {
    case "stop":
      if (run.state.end) return "not-open";
      run.stop();
      return "accepted";
    case "retry":
      if (!onRetry || !run.state.end) return "not-open";
      known.onRetry = undefined;
      effects.tidy(press, "removeButtons");
      onRetry();
      return "accepted";
    case "dismiss":
      effects.tidy(press, "remove");
      return "accepted";
    case "details":
      effects.post(known, detailsPanel(run.gate(run.state), action.entry, known.settings.strings));
      return "accepted";
    default:
      return run.prompts.act(action, press.user);
  }
}

/** The platform's own Stop names a conversation, so it stops what this person may stop there. */
export function handleStop({ address, user }: InboundStop, runs: Iterable<KnownRun>): void {
  for (const { run, address: shownAt } of runs) {
    if (conversationKey(shownAt) === conversationKey(address) && run.mayControl(user)) run.stop();
  }
}
