import type { InboundMessage } from "@underway/delivery";
import type { ChatSettings } from "../config/types.ts";
import type { Ticket } from "../recovery/ticket.ts";

/** A message, with the settings of the chat that it came from and its place in the store. */
export interface Request {
  readonly message: InboundMessage;
  readonly conversationId: string;
  readonly settings: ChatSettings;
  readonly ticket: Ticket;
  /** It was accepted by an earlier connection, whose runs have all ended. */
  readonly recovered?: boolean;
}

/** A message with files is always a request of its own: an answer or steering is only text. */
export function hasFiles({ message }: Request): boolean {
  return (message.files?.length ?? 0) > 0;
}
