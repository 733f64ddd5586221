import { type Action, detailsPanel, type Settings, type Strings } from "@underway/core";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundPress, InboundStop } from "../contract/inbound.ts";
import type { RunController } from "../run/run.ts";
import { decodeButton, draftIdOf } from "../run/tokens.ts";
import type { Outbox } from "./outbox.ts";
import type { Verdict } from "./types.ts";

/** A run whose buttons may still be pressed. */
export interface KnownRun {
  readonly run: RunController;
  readonly address: Address;
  readonly settings: Settings;
  /** Cleared once it is used, so that two presses start one run. */
  onRetry: (() => void) | undefined;
}

/** Acts on a press, and returns the private note for whoever made it, if there is one. */
export function handlePress(
  press: InboundPress,
  runs: ReadonlyMap<string, KnownRun>,
  outbox: Outbox,
  defaults: Strings,
): string | undefined {
  const button = decodeButton(press.data);
  const known = button && runs.get(button.runId);
  if (!button || !known) {
    // Buttons outlive the process that made them, so an unknown one is an ordinary case.
    const dismisses = button?.action.verb === "dismiss";
    tidy(outbox, press, dismisses ? "remove" : "removeButtons");
    return dismisses ? undefined : defaults.buttonExpired;
  }
  const { strings } = known.settings;
  const notes = {
    accepted: undefined,
    "not-yours": strings.notYours,
    "not-open": strings.buttonExpired,
  };
  return notes[act(button.action, known, press, outbox)];
}

function act(action: Action, known: KnownRun, press: InboundPress, outbox: Outbox): Verdict {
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
      tidy(outbox, press, "removeButtons");
      onRetry();
      return "accepted";
    case "dismiss":
      tidy(outbox, press, "remove");
      return "accepted";
    case "details":
      void outbox.post(
        press.address,
        detailsPanel(run.gate(run.state), action.entry, known.settings.strings),
        run.id,
      );
      return "accepted";
    default:
      return run.prompts.act(action, press.user);
  }
}

function tidy(
  outbox: Outbox,
  { address, messageId }: InboundPress,
  wish: "remove" | "removeButtons",
): void {
  const { transport } = outbox.account;
  const how = transport[wish] ? wish : "removeButtons";
  if (!transport[how]) return;
  void outbox.call(address, how === "remove" ? "remove" : "edit", async (call) =>
    transport[how]?.(messageId, call),
  );
}

/** The platform's own Stop names a conversation, so it stops what this person may stop there. */
export function handleStop(
  { address, user, draftId }: InboundStop,
  runs: Iterable<KnownRun>,
): void {
  for (const { run, address: shownAt } of runs) {
    const meant =
      draftId === undefined
        ? conversationKey(shownAt) === conversationKey(address)
        : draftId === draftIdOf(run.id);
    if (meant && run.mayControl(user)) run.stop();
  }
}
