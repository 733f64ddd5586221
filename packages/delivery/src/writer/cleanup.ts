import { type Attempt, isTransient, isWorthRepeating, pausesBudget } from "../budget/attempt.ts";
import type { OutboundMessage } from "../contract/message.ts";
import type { Call, Transport } from "../contract/transport.ts";
import type { PlannedWrite } from "./in-flight.ts";
import type { Slot } from "./slot.ts";

/** After this many failures in a row, deleting gives way to blanking, or blanking to deleting. */
const ATTEMPTS_PER_METHOD = 4;

/** What is left of a message that cannot be deleted. */
function blankWith(text = "…"): OutboundMessage {
  return { body: [{ type: "paragraph", spans: [{ text }] }], buttons: [], plain: true };
}

type Method = "remove" | "edit";

interface Removal {
  /** The methods that have neither worked nor been refused, with the next one first. */
  readonly methods: Method[];
  isBlank: boolean;
}

/**
 * Deletes the messages of retired slots, or else blanks them. Through an outage it keeps trying,
 * unless the message is already blank.
 */
export class Cleanup {
  readonly #transport: Transport;
  readonly #retired: Set<Slot>;
  readonly #now: () => number;
  readonly #removals = new WeakMap<Slot, Removal>();

  /** It takes a slot out of `retired` when nothing more can be done for it. */
  constructor(transport: Transport, retired: Set<Slot>, now: () => number) {
    this.#transport = transport;
    this.#retired = retired;
    this.#now = now;
  }

  /** `outcome` says how the run ended. It fills a message where the platform can delete none. */
  plan(isOptional: boolean, outcome?: string): PlannedWrite | undefined {
    const canRemove = this.#transport.remove !== undefined;
    // Until the end, a spent status may yet become a part of the answer.
    if (isOptional && !canRemove) return undefined;
    for (const slot of this.#retired) {
      const { message, call, since, retryAt } = slot.state;
      if (call) continue;
      const methods: Method[] = canRemove ? ["remove", "edit"] : ["edit"];
      const removal = this.#removals.get(slot) ?? { methods, isBlank: false };
      const [method] = removal.methods;
      if (!method || message.kind === "unsent" || message.kind === "gone") {
        this.#retired.delete(slot);
        continue;
      }
      return {
        slot,
        operation: message.kind === "in-doubt" ? "send" : method,
        priority: "cleanup",
        since,
        notBefore: retryAt,
        reserve: isOptional ? 1 : 0,
        call: (it) => this.#call(slot, method, blankWith(canRemove ? undefined : outcome), it),
        settle: (result) => {
          slot.apply({ type: "ended", result }, this.#now());
          this.#removals.set(slot, removal);
          // It goes to the back of the set, so that one stubborn message holds up no other.
          this.#retired.delete(slot);
          const remains =
            message.kind === "in-doubt"
              ? slot.id !== undefined || (!result.ok && isWorthRepeating(result.refusal))
              : advance(removal, result, slot.state.failures);
          if (remains) this.#retired.add(slot);
        },
      };
    }
    return undefined;
  }

  async #call(
    { state }: Slot,
    method: Method,
    left: OutboundMessage,
    call: Call,
  ): Promise<string | void> {
    const transport = this.#transport;
    const { message, nonce } = state;
    const blank = transport.render(left, call.address);
    if (message.id !== undefined && method === "remove")
      return transport.remove?.(message.id, call);
    if (message.id !== undefined) return transport.edit?.(message.id, blank, call);
    // Repeating a send in doubt is the only way to learn the id of the message to delete.
    const sent = message.kind === "in-doubt" ? message.sent : undefined;
    return transport.send(sent?.payload ?? blank, { ...call, alert: false, nonce });
  }
}

/** Takes in the result of the current method, and says whether there is more to try. */
function advance(removal: Removal, result: Attempt<unknown>, failures: number): boolean {
  const kind = result.ok ? "ok" : result.refusal.kind;
  if (!result.ok && pausesBudget(result.refusal)) return true;
  if (!result.ok && isTransient(result.refusal)) {
    if (failures % ATTEMPTS_PER_METHOD > 0) return true;
    removal.methods.reverse();
    return !removal.isBlank;
  }
  const method = removal.methods.shift();
  if (kind === "gone" || (kind === "ok" && method === "remove")) return false;
  removal.isBlank ||= kind === "ok" || kind === "unchanged";
  return removal.methods.length > 0;
}
