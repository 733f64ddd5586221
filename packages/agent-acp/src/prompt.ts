import type { ContentBlock, PromptCapabilities } from "@agentclientprotocol/sdk";
import { type AgentRequest, type Attachment, textOfAttachment, type Turn } from "@underway/core";
import { promptText } from "@underway/core/internal";

/** The request as the agent is sent it. `history` is what its session has not heard. */
export function promptOf(
  request: AgentRequest,
  history: readonly Turn[],
  accepts: PromptCapabilities,
): ContentBlock[] {
  const text = promptText(request, history);
  return [
    ...(text === "" ? [] : [textBlock(text)]),
    ...request.attachments.map((attachment) => attachmentBlock(attachment, accepts)),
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
