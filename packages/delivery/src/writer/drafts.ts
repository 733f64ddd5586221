import { isTransient } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { Transport } from "../contract/transport.ts";
import type { Pair } from "./ledger.ts";
import { isGrowing, type NativePreview, type Route } from "./route.ts";

/** Any message in the chat clears a draft, so it is redrawn well before it would lapse. */
const REDRAW_AT = 1 / 3;
const MAX_FAILURES = 3;

/** Previews the growing message as a draft. A draft is never delivery: the message is sent when final. */
export class Drafts implements NativePreview {
  readonly #transport: Transport;
  readonly #address: Address;
  readonly #draftId: number;
  readonly #lifeMs: number;
  #refused = false;

  constructor(transport: Transport, address: Address, draftId: number, lifeMs: number) {
    this.#transport = transport;
    this.#address = address;
    this.#draftId = draftId;
    this.#lifeMs = lifeMs;
  }

  covers(): boolean {
    return false;
  }

  dueAt(pair: Pair): number | undefined {
    return this.#applies(pair) ? pair.slot.since + this.#lifeMs * REDRAW_AT : undefined;
  }

  route(pair: Pair): Route | undefined {
    if (!this.#applies(pair)) return undefined;
    const { slot, wanted, print } = pair;
    const transport = this.#transport;
    return {
      operation: "draft",
      call: async (call) =>
        transport.draft?.(
          this.#draftId,
          transport.render({ ...wanted.message, buttons: [] }, this.#address),
          call,
        ),
      settle: (result, now) => {
        if (result.ok) slot.confirm(undefined, print, now);
        else if (result.refusal.kind !== "rate-limited") {
          const transient = isTransient(result.refusal);
          slot.shown = undefined;
          if (transient) slot.backOff(now);
          this.#refused = !transient || slot.failures >= MAX_FAILURES;
        }
        return true;
      },
    };
  }

  #applies(pair: Pair): boolean {
    return !this.#refused && isGrowing(pair) && pair.slot.id === undefined;
  }
}
