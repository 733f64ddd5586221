import { isTransient, pausesBudget } from "../../budget/attempt.ts";
import type { Transport } from "../../contract/transport.ts";
import type { MessageCall } from "../calls.ts";
import type { Pair } from "../slots.ts";
import { canBegin, type NativePreview } from "./preview.ts";

/** Any message in the chat clears a draft, so it is redrawn after this share of its life. */
const REDRAW_AT = 1 / 3;
const MAX_FAILURES = 3;

/** Previews the growing message as a draft. A draft is never delivery: the final text is sent. */
export class Drafts implements NativePreview {
  readonly #transport: Transport;
  readonly #draftId: number;
  readonly #lifeMs: number;
  #refused = false;

  constructor(transport: Transport, draftId: number, lifeMs: number) {
    this.#transport = transport;
    this.#draftId = draftId;
    this.#lifeMs = lifeMs;
  }

  dueAt(pair: Pair): number | undefined {
    if (this.#refused || !canBegin(pair)) return undefined;
    return pair.slot.state.since + this.#lifeMs * REDRAW_AT;
  }

  callFor(pair: Pair): MessageCall | undefined {
    if (this.#refused || !canBegin(pair)) return undefined;
    return {
      operation: "draft",
      call: async (call) => {
        const payload = this.#transport.render(
          { ...pair.wanted.message, buttons: [] },
          call.address,
        );
        return this.#transport.draft?.(this.#draftId, payload, call);
      },
      settle: (result) => {
        if (result.ok || pausesBudget(result.refusal)) return;
        this.#refused = !isTransient(result.refusal) || pair.slot.state.failures >= MAX_FAILURES;
      },
    };
  }
}
