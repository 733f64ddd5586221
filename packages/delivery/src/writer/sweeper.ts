import type { Attempt } from "../budget/attempt.ts";
import type { Write } from "../budget/budget.ts";
import type { OutboundMessage } from "../contract/message.ts";
import type { Call, Transport } from "../contract/transport.ts";
import type { Slot } from "./slot.ts";

/** Each way of clearing a message is tried this often before the next. */
const MAX_ATTEMPTS = 4;

/** What is left of a message that cannot be deleted. */
const BLANK: OutboundMessage = {
  body: [{ type: "paragraph", spans: [{ text: "…" }] }],
  buttons: [],
  plain: true,
};

/** Clears away the messages that are no longer wanted: by deleting them, or else by blanking. */
export class Sweeper {
  readonly #transport: Transport;
  /** Each slot, and whether deleting it has been given up. */
  readonly #slots = new Map<Slot, boolean>();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  add(slot: Slot, now: number): void {
    Object.assign(slot, { since: now, retryAt: 0, failures: 0 });
    this.#slots.set(slot, !this.#transport.remove);
  }

  write(optional: boolean, now: () => number): Write | undefined {
    for (const [slot, blanks] of this.#slots) {
      if (slot.busy) continue;
      if (slot.id === undefined && !slot.unsettled) {
        this.#slots.delete(slot);
        continue;
      }
      return {
        operation: slot.id === undefined ? "send" : blanks ? "edit" : "remove",
        priority: "cleanup",
        since: slot.since,
        notBefore: slot.retryAt,
        optional,
        call: (call) => this.#call(slot, blanks, call),
        settle: (result) => this.#settle(slot, blanks, result, now()),
      };
    }
    return undefined;
  }

  async #call(slot: Slot, blanks: boolean, call: Call): Promise<string | void> {
    const transport = this.#transport;
    slot.busy = true;
    // Repeating a send in doubt is the only way to learn which message there is to delete.
    if (slot.id === undefined) {
      return transport.send(slot.unsettled?.payload, { ...call, alert: false, nonce: slot.nonce });
    }
    if (blanks) return transport.edit?.(slot.id, transport.render(BLANK, call.address), call);
    return transport.remove?.(slot.id, call);
  }

  #settle(slot: Slot, blanks: boolean, result: Attempt<string | void>, now: number): void {
    slot.busy = false;
    if (result.ok && slot.id === undefined && result.value) {
      slot.confirm(result.value, "", now);
      return;
    }
    const kind = result.ok ? "gone" : result.refusal.kind;
    if (kind === "rate-limited") return;
    const passing = kind === "not-done" || kind === "unknown";
    if (passing && slot.failures + 1 < MAX_ATTEMPTS) slot.backOff(now);
    else if (kind === "gone" || blanks || slot.id === undefined) this.#slots.delete(slot);
    else {
      slot.failures = 0;
      this.#slots.set(slot, true);
    }
  }
}
