import { isDeepStrictEqual } from "node:util";
import type { AgentRequest, QuotedMessage } from "@underway/core";
import type { InboundFile, InboundMessage, MessageContent } from "../contract/inbound.ts";
import { quote } from "./quoted.ts";

/**
 * The request, with the words of each piece of audio added to the message that held it. So only what
 * the asker sent as their own joins `text`, and audio that they forwarded or replied to stays quoted.
 */
export function withTranscripts(
  request: AgentRequest,
  message: InboundMessage,
  transcripts: ReadonlyMap<InboundFile, string>,
): AgentRequest {
  if (transcripts.size === 0) return request;
  const withWords = (text: string, { files = [] }: MessageContent): string =>
    [text, ...files.map((file) => transcripts.get(file))].filter(Boolean).join("\n\n");

  const quoted = [...(request.quoted ?? [])];
  function addTo(kind: QuotedMessage["kind"], content: MessageContent): void {
    if (!content.files?.some((file) => transcripts.has(file))) return;
    const before = quote(kind, content);
    const at = quoted.findIndex((it) => isDeepStrictEqual(it, before));
    quoted[at < 0 ? quoted.length : at] = { ...before, text: withWords(before.text, content) };
  }
  const { replyTo, forwarded = [] } = message;
  if (replyTo) addTo("reply", replyTo);
  for (const content of forwarded) addTo("forward", content);

  return {
    ...request,
    text: withWords(request.text, message),
    ...(quoted.length > 0 && { quoted }),
    ...(replyTo && {
      replyTo: { user: replyTo.user, text: withWords(request.replyTo?.text ?? "", replyTo) },
    }),
  };
}
