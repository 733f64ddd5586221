import type { ContentBlock, PromptCapabilities } from "@agentclientprotocol/sdk";
import { type AgentRequest, type Attachment, textOfAttachment, type Turn } from "@underway/core";

/** The request as the agent is sent it. `history` is what its session has not heard. */
export function promptOf(
  { text, replyTo, attachments }: AgentRequest,
  history: readonly Turn[],
  accepts: PromptCapabilities,
): ContentBlock[] {
  const earlier = history.map((turn) => `${turn.role}:\n${quote(turn.text)}\n\n`).join("");
  const texts = [
    earlier && `The conversation so far, for context only:\n\n${earlier}The new message:\n\n`,
    replyTo ? `In reply to:\n${quote(replyTo.text)}\n\n` : "",
    text,
  ];
  return [
    ...texts.filter((part) => part !== "").map(textBlock),
    ...attachments.map((attachment) => attachmentBlock(attachment, accepts)),
  ];
}

function attachmentBlock(attachment: Attachment, accepts: PromptCapabilities): ContentBlock {
  const { name, mediaType: mimeType, data } = attachment;
  if (accepts.image && mimeType.startsWith("image/")) return { type: "image", mimeType, data };
  if (accepts.audio && mimeType.startsWith("audio/")) return { type: "audio", mimeType, data };
  const text = textOfAttachment(attachment);
  if (accepts.embeddedContext) {
    const uri = `attachment:///${encodeURIComponent(name)}`;
    const body = text === undefined ? { blob: data } : { text };
    return { type: "resource", resource: { uri, mimeType, ...body } };
  }
  return textBlock(
    text === undefined
      ? `\n\nThe user attached ${name} (${mimeType}), which cannot be passed to you.`
      : `\n\nThe user attached ${name}:\n${text}`,
  );
}

function textBlock(text: string): ContentBlock {
  return { type: "text", text };
}

function quote(text: string): string {
  return text.replace(/^/gm, "> ");
}
