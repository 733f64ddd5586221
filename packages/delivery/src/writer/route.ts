import type { Attempt } from "../budget/attempt.ts";
import type { Operation } from "../contract/limits.ts";
import type { Call, SendCall, Transport } from "../contract/transport.ts";
import type { Pair } from "./ledger.ts";

/** One way of getting a wanted message in front of the reader. */
export interface Route {
  readonly operation: Operation;
  call(call: Call): Promise<string | void>;
  /** Returns whether it has dealt with the result. If not, the slot takes it as a send or an edit. */
  settle?(result: Attempt<string | void>, now: number): boolean;
}

/** A platform's own way to preview an answer. It can be given up at any moment, for edits. */
export interface NativePreview {
  /** The route for this message, if it is not the ordinary one. */
  route(pair: Pair, now: number): Route | undefined;
  /** Whether the preview already shows all that it can of this message. */
  covers(pair: Pair, now: number): boolean;
  /** When the preview needs a call even though nothing has changed. */
  dueAt(pair: Pair): number | undefined;
}

/** Sending and editing, which every other route falls back to. */
export function ordinaryRoute(transport: Transport, pair: Pair): Route {
  const { slot, wanted, payload } = pair;
  const { id } = slot;
  const { file } = wanted;
  // Where nothing can be edited, a prompt's new state follows as a message of its own.
  if (id !== undefined && transport.edit) {
    return { operation: "edit", call: async (call) => transport.edit?.(id, payload, call) };
  }
  if (file)
    return {
      operation: "upload",
      call: async (call) => transport.upload?.(file, sendCall(pair, call)),
    };
  return { operation: "send", call: (call) => transport.send(payload, sendCall(pair, call)) };
}

export function sendCall({ slot, wanted }: Pair, call: Call): SendCall {
  // Only a message that alerts quotes the question, so that a long answer does not repeat it.
  const address = wanted.alert ? call.address : { ...call.address, replyTo: undefined };
  return { ...call, address, alert: wanted.alert, nonce: slot.nonce };
}

/** Whether this is the end of the answer, still growing. */
export function isGrowing({ wanted }: Pair): boolean {
  return wanted.role === "answer" && wanted.provisional;
}
