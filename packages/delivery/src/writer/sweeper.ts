import { type Attempt, isTransient } from "../budget/attempt.ts";

import type { OutboundMessage } from "../contract/message.ts";
import type { Call, Transport } from "../contract/transport.ts";
import type { MessageRecord } from "../journal/journal.ts";
import type { Slot } from "./slot.ts";
import type { RunWrite } from "./turns.ts";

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
    Object.assign(slot, { since: now, retryAt: 0, failures: 0, givenUp: false });
    this.#slots.set(slot, !this.#transport.remove);
  }

  records(): MessageRecord[] {
    return [...this.#slots.keys()].flatMap((slot) => slot.record());
  }

  write(optional: boolean, now: () => number): RunWrite | undefined {
    for (const [slot, blanks] of this.#slots) {
      if (slot.busy) continue;
      if (slot.id === undefined && !slot.inDoubt) {
        this.#slots.delete(slot);
        continue;
      }
      const operation = slot.id === undefined ? "send" : blanks ? "edit" : "remove";
      return {
        operation,
        priority: "cleanup",
        since: slot.since,
        notBefore: slot.retryAt,
        reserve: optional ? 1 : 0,
        begin: () => slot.begin(operation),
        call: (call) => this.#call(slot, blanks, call),
        settle: (result) => this.#settle(slot, blanks, result, now()),
      };
    }
    return undefined;
  }

  async #call(slot: Slot, blanks: boolean, call: Call): Promise<string | void> {
    const transport = this.#transport;

    // Repeating a send in doubt is the only way to learn which message there is to delete.
    if (slot.id === undefined) {
      const payload = slot.unsettled?.payload ?? transport.render(BLANK, call.address);
      return transport.send(payload, { ...call, alert: false, nonce: slot.nonce });
    }
    if (blanks) return transport.edit?.(slot.id, transport.render(BLANK, call.address), call);
    return transport.remove?.(slot.id, call);
  }

  #settle(slot: Slot, blanks: boolean, result: Attempt<string | void>, now: number): void {
    slot.end();
    if (result.ok && slot.id === undefined && result.value) {
      slot.confirm(result.value, "", now);
      return;
    }
    const kind = result.ok ? "gone" : result.refusal.kind;
    if (kind === "rate-limited") return;
    const transient = !result.ok && isTransient(result.refusal);
    if (transient && slot.failures + 1 < MAX_ATTEMPTS) slot.backOff(now);
    else if (kind === "gone" || blanks || slot.id === undefined) this.#slots.delete(slot);
    else {
      slot.failures = 0;
      this.#slots.set(slot, true);
    }
  }
}
