import type { Strings } from "@underway/core";
import { type Action, detailsPanel } from "@underway/core/view";
import { LRUCache } from "lru-cache";
import { attempt, type CallListener, resultOf } from "../budget/attempt.ts";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundPress, InboundStop } from "../contract/inbound.ts";
import type { Verdict } from "../contract/presenter.ts";
import { decodeButton, draftIdOf } from "../run/tokens.ts";
import type { Presses } from "./display.ts";
import { detailsKey, type DetailsStore } from "./kept-details.ts";
import type { KnownRun, KnownRuns } from "./known-runs.ts";
import type { Outbox } from "./outbox.ts";
import { showRunDetails } from "./run-details.ts";

/** How many presses are remembered, so that one which is delivered again counts once. */
const MAX_PRESSES = 200;

/** Acts on the presses in one account's chats, and acknowledges each. */
export class ChatPresses implements Presses {
  readonly #runs: KnownRuns;
  readonly #outbox: Outbox;
  readonly #strings: Strings;
  readonly #onCall: CallListener | undefined;
  readonly #details: DetailsStore | undefined;
  readonly #seen = new LRUCache<string, true>({ max: MAX_PRESSES });

  /** `strings` are for a press that names no known run. */
  constructor(
    runs: KnownRuns,
    outbox: Outbox,
    strings: Strings,
    onCall?: CallListener,
    details?: DetailsStore,
  ) {
    this.#runs = runs;
    this.#outbox = outbox;
    this.#strings = strings;
    this.#onCall = onCall;
    this.#details = details;
  }

  handle(inbound: InboundPress | InboundStop): void {
    if (inbound.type === "stop") return this.#stop(inbound);
    if (this.#seen.has(inbound.id)) return;
    if (inbound.mayRepeat) this.#seen.set(inbound.id, true);
    const { action, runId = "", tag } = decodeButton(inbound.data) ?? {};
    const known = this.#runNamedBy(inbound);
    if (!known && action?.verb === "details" && action.entry !== undefined)
      return void this.#showKept(detailsKey(runId, action.entry), inbound);
    const isCurrent = action && known && known.run.prompts.tagFor(action) === tag;
    const verdict = isCurrent ? this.#act(action, known, inbound) : this.#expire(inbound);
    const showsRun = action?.verb === "details" && action.entry === undefined;
    if (showsRun && known && verdict === "accepted")
      this.acknowledge(inbound, showRunDetails(known, inbound, this.#outbox));
    else void this.#acknowledge(inbound, verdict);
  }

  addressOf(press: InboundPress): Address | undefined {
    return this.#runNamedBy(press)?.address;
  }

  refuse(press: InboundPress): void {
    void this.#acknowledge(press, "not-yours");
  }

  acknowledge(press: InboundPress, note?: string): void {
    void this.#reply(press, note);
  }

  #runNamedBy({ data }: InboundPress): KnownRun | undefined {
    const button = decodeButton(data);
    return button && this.#runs.get(button.runId);
  }

  #act(action: Action, known: KnownRun, press: InboundPress): Verdict {
    const { run, address, settings } = known;
    let verdict = run.act(action, press.user);
    for (const id of press.aliases ?? []) {
      if (verdict === "not-yours") verdict = run.act(action, { ...press.user, id });
    }
    if (verdict !== "accepted") return verdict;
    if (action.verb === "retry" && run.wasRetried) this.#tidy(press, "removeButtons", known);
    if (action.verb === "dismiss") this.#tidy(press, "remove", known);
    if (action.verb === "details" && action.entry !== undefined) {
      // Posted where the run is, since a press does not always name its thread.
      const panel = detailsPanel(run.snapshot(), action.entry, settings.strings);
      void this.#outbox.post(address, panel, run.id);
    }
    return verdict;
  }

  /** Posts the Details of a prompt whose run is no longer known, if they were stored. */
  async #showKept(key: string, press: InboundPress): Promise<void> {
    try {
      const kept = await this.#details?.load(key);
      if (!kept) return await this.#acknowledge(press, this.#expire(press));
      const ids = [press.user.id, ...(press.aliases ?? [])];
      const mayOpen = ids.some((id) => kept.viewers.includes(id));
      if (mayOpen) void this.#outbox.post(kept.address, kept.panel);
      await this.#acknowledge(press, mayOpen ? "accepted" : "not-yours");
    } catch (error) {
      // The button stays, since the store may answer next time.
      this.#outbox.account.logger.warn({ error }, "A prompt's details could not be loaded");
      await this.#reply(press, this.#strings.controlFailed);
    }
  }

  /** Buttons outlive the process that made them, so one that names no run is an ordinary case. */
  #expire(press: InboundPress): Verdict {
    const dismisses = decodeButton(press.data)?.action.verb === "dismiss";
    this.#tidy(press, dismisses ? "remove" : "removeButtons");
    return dismisses ? "accepted" : "not-open";
  }

  /**
   * Removes the pressed message or its buttons. A client can send any button data for any message,
   * so a run's message is changed only by a press that names that run, and only after its end.
   */
  #tidy(press: InboundPress, wish: "remove" | "removeButtons", named?: KnownRun): void {
    const { address, messageId } = press;
    const owner = this.#runs.ownerOf(address, messageId)?.run;
    if (owner && (owner.id !== named?.run.id || !owner.state.end)) return;
    const { transport } = this.#outbox.account;
    const how = transport[wish] ? wish : "removeButtons";
    if (!transport[how]) return;
    void this.#outbox.call(address, how === "remove" ? "remove" : "edit", async (call) =>
      transport[how]?.(messageId, call),
    );
  }

  /** The platform's own Stop names a conversation, so it stops what this person may stop there. */
  #stop({ address, user, draftId }: InboundStop): void {
    const meant = this.#runs.openIn(address).filter(({ run, address: shownAt }) => {
      if (run.state.end) return false;
      return draftId === undefined
        ? conversationKey(shownAt) === conversationKey(address)
        : draftId === draftIdOf(run.id);
    });
    for (const { run } of meant) run.act({ verb: "stop" }, user);

    // With no run behind it, the status that offered this Stop was left by an earlier process.
    const { transport } = this.#outbox.account;
    if (meant.length > 0 || !transport.setStatus) return;
    void this.#outbox.call(address, "setStatus", async (call) =>
      transport.setStatus?.("idle", call),
    );
  }

  #acknowledge(press: InboundPress, verdict: Verdict): Promise<void> {
    const strings = this.#runNamedBy(press)?.settings.strings ?? this.#strings;
    const notes = {
      accepted: undefined,
      "not-yours": strings.notYours,
      "not-open": strings.buttonExpired,
    };
    return this.#reply(press, notes[verdict]);
  }

  /** Outside the budget, because a press must be answered even while its chat has to wait. */
  async #reply(press: InboundPress, note: string | undefined): Promise<void> {
    const { transport, scheduler, logger } = this.#outbox.account;
    const result = await attempt(async (call) => transport.acknowledge?.(press, note, call), {
      address: press.address,
      transport,
      scheduler,
    });
    if (transport.acknowledge) this.#onCall?.("acknowledge", resultOf(result));
    if (!result.ok) logger.debug({ error: result.error }, "A press could not be acknowledged");
  }
}
