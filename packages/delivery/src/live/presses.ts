import { type Action, detailsPanel, type Strings } from "@underway/core";
import { conversationKey } from "../contract/address.ts";
import type { InboundPress, InboundStop } from "../contract/inbound.ts";
import { decodeButton, draftIdOf } from "../run/tokens.ts";
import type { Showing } from "./display.ts";
import type { Outbox } from "./outbox.ts";
import type { Verdict } from "./types.ts";

/** Acts on a press, and returns the private note for whoever made it, if there is one. */
export function handlePress(
  press: InboundPress,
  runs: ReadonlyMap<string, Showing>,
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

function act(
  action: Action,
  { run, address, settings }: Showing,
  press: InboundPress,
  outbox: Outbox,
): Verdict {
  const verdict = run.act(action, press.user);
  if (verdict !== "accepted") return verdict;
  if (action.verb === "retry") tidy(outbox, press, "removeButtons");
  if (action.verb === "dismiss") tidy(outbox, press, "remove");
  if (action.verb === "details") {
    // Where the run is, since a press does not always name its thread.
    void outbox.post(address, detailsPanel(run.snapshot(), action.entry, settings.strings), run.id);
  }
  return verdict;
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
  runs: Iterable<Showing>,
  outbox: Outbox,
): void {
  const meant = [...runs].filter(({ run, address: shownAt }) => {
    if (run.state.end) return false;
    return draftId === undefined
      ? conversationKey(shownAt) === conversationKey(address)
      : draftId === draftIdOf(run.id);
  });
  for (const { run } of meant) run.act({ verb: "stop" }, user);

  // With no run behind it, the status that offered this Stop was left by an earlier process.
  const { transport } = outbox.account;
  if (meant.length > 0 || !transport.setStatus) return;
  void outbox.call(address, "setStatus", async (call) => transport.setStatus?.("idle", call));
}
