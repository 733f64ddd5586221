import { type Attempt, isTransient } from "../budget/attempt.ts";
import type { OutboundMessage } from "../contract/message.ts";
import type { Call, Transport } from "../contract/transport.ts";
import type { MessageRecord } from "../journal/journal.ts";
import type { Slot } from "./slot.ts";
import type { RunWrite } from "./turns.ts";

/** A way of clearing a message is tried this often before the other gets a turn. */
const ATTEMPTS_PER_TURN = 4;

/** What is left of a message that cannot be deleted. */
const BLANK: OutboundMessage = {
  body: [{ type: "paragraph", spans: [{ text: "…" }] }],
  buttons: [],
  plain: true,
};

type Way = "remove" | "edit";

interface Leftover {
  readonly slot: Slot;
  /** The ways that have neither been refused nor done, with the next one first. */
  readonly ways: Way[];
  isBlank: boolean;
}

/**
 * Clears away the messages that are no longer wanted: by deleting them, or else by blanking. An
 * outage is no refusal, so only a message that is already blank is given up because of one.
 */
export class Sweeper {
  readonly #transport: Transport;
  readonly #leftovers = new Map<Slot, Leftover>();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  add(slot: Slot, now: number): void {
    Object.assign(slot, { since: now, retryAt: 0, failures: 0, givenUp: false });
    const ways: Way[] = this.#transport.remove ? ["remove", "edit"] : ["edit"];
    this.#leftovers.set(slot, { slot, ways, isBlank: false });
  }

  records(): MessageRecord[] {
    return [...this.#leftovers.keys()].flatMap((slot) => slot.record());
  }

  write(optional: boolean, now: () => number): RunWrite | undefined {
    for (const leftover of this.#leftovers.values()) {
      const { slot, ways } = leftover;
      if (slot.busy) continue;
      const [way] = ways;
      if (!way || (slot.id === undefined && !slot.inDoubt)) {
        this.#leftovers.delete(slot);
        continue;
      }
      const operation = slot.id === undefined ? "send" : way;
      return {
        operation,
        priority: "cleanup",
        since: slot.since,
        notBefore: slot.retryAt,
        reserve: optional ? 1 : 0,
        begin: () => slot.begin(operation),
        call: (call) => this.#call(slot, way, call),
        settle: (result) => {
          slot.end();
          // What remains goes to the back, so that one stubborn message holds up no other.
          this.#leftovers.delete(slot);
          if (settle(leftover, result, now()) === "remains") this.#leftovers.set(slot, leftover);
        },
      };
    }
    return undefined;
  }

  async #call(slot: Slot, way: Way, call: Call): Promise<string | void> {
    const transport = this.#transport;

    // Repeating a send in doubt is the only way to learn which message there is to delete.
    if (slot.id === undefined) {
      const payload = slot.unsettled?.payload ?? transport.render(BLANK, call.address);
      return transport.send(payload, { ...call, alert: false, nonce: slot.nonce });
    }
    if (way === "remove") return transport.remove?.(slot.id, call);
    return transport.edit?.(slot.id, transport.render(BLANK, call.address), call);
  }
}

function settle(
  leftover: Leftover,
  result: Attempt<string | void>,
  now: number,
): "remains" | "done" {
  const { slot, ways } = leftover;
  const kind = result.ok ? "ok" : result.refusal.kind;
  if (kind === "rate-limited") return "remains";
  if (!result.ok && isTransient(result.refusal)) {
    slot.backOff(now);
    if (slot.id === undefined || slot.failures % ATTEMPTS_PER_TURN > 0) return "remains";
    ways.reverse();
    return leftover.isBlank ? "done" : "remains";
  }
  if (slot.id === undefined) {
    if (!result.ok || !result.value) return "done";
    slot.confirm(result.value, "", now);
    return "remains";
  }
  const way = ways.shift();
  if (kind === "gone" || (kind === "ok" && way === "remove")) return "done";
  leftover.isBlank ||= kind === "ok" || kind === "unchanged";
  slot.failures = 0;
  return ways.length > 0 ? "remains" : "done";
}
