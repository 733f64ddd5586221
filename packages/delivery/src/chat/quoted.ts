import type { AgentRequest, QuotedMessage } from "@underway/core";
import type { InboundMessage, MessageContent } from "../contract/inbound.ts";

export function quote(
  kind: QuotedMessage["kind"],
  { text, user, files = [] }: MessageContent,
): QuotedMessage {
  const names = files.map(({ name }) => name);
  return { kind, text, ...(user && { user }), ...(names.length > 0 && { files: names }) };
}

/** What a message itself points at, which takes no call to the platform. */
export function pointedAt({
  replyTo,
  forwarded = [],
}: Pick<InboundMessage, "replyTo" | "forwarded">): Pick<AgentRequest, "replyTo" | "quoted"> {
  const quoted = [
    ...(replyTo ? [quote("reply", replyTo)] : []),
    ...forwarded.map((message) => quote("forward", message)),
  ];
  return {
    ...(replyTo && { replyTo: { text: replyTo.text, user: replyTo.user } }),
    ...(quoted.length > 0 && { quoted }),
  };
}

/** Only such a message can be a command, an answer to a question, or steering. */
export function isOnlyText({ text, files = [], forwarded = [] }: InboundMessage): boolean {
  return text.trim() !== "" && files.length === 0 && forwarded.length === 0;
}

/** Whether the message stands in a thread that was there before it. */
export function isInThread({ address }: InboundMessage): boolean {
  return address.thread !== undefined && !address.newThread;
}
