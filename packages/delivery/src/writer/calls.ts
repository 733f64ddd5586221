import type { Write } from "../budget/budget.ts";
import type { Call, SendCall, Transport } from "../contract/transport.ts";
import type { Pair } from "./slots.ts";

/** The call that shows a message. Its `settle` is for a native preview, which keeps its own state. */
export type MessageCall = Pick<Write, "operation" | "call"> & Partial<Pick<Write, "settle">>;

/** A send, an upload or an edit: how a message is shown when there is no native preview. */
export function plainCall(transport: Transport, pair: Pair): MessageCall {
  const { slot, wanted, payload } = pair;
  const { id } = slot;
  const { file } = wanted;
  // Where nothing can be edited, a prompt's new state is sent as another message.
  if (id !== undefined && transport.edit)
    return { operation: "edit", call: async (call) => transport.edit?.(id, payload, call) };
  if (!file)
    return { operation: "send", call: (it) => transport.send(payload, sendCall(pair, it)) };
  return { operation: "upload", call: async (it) => transport.upload?.(file, sendCall(pair, it)) };
}

export function sendCall({ slot, wanted }: Pair, call: Call): SendCall {
  // Only a message that alerts quotes the question, so that a long answer does not repeat it.
  const address = wanted.alert ? call.address : { ...call.address, replyTo: undefined };
  return { ...call, address, alert: wanted.alert, nonce: slot.state.nonce };
}
