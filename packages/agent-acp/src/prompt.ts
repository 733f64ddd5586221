import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { ContentBlock, PromptCapabilities } from "@agentclientprotocol/sdk";
import { type AgentRequest, type Attachment, textOfAttachment, type Turn } from "@underway/core";
import { promptText, toFailure } from "@underway/core/internal";
import { saveFile } from "./saved-files.ts";

/** The images that every model with sight takes. */
const COMMON_IMAGE = /^image\/(png|jpeg|gif|webp)$/;

/** The request as the agent is sent it. `history` is what its session has not heard. */
export async function promptOf(
  request: AgentRequest,
  history: readonly Turn[],
  accepts: PromptCapabilities,
  cwd: string,
): Promise<ContentBlock[]> {
  const text = promptText(request, history);
  const blocks = text === "" ? [] : [textBlock(text)];
  for (const attachment of request.attachments) {
    const embedded = embed(attachment, accepts);
    blocks.push(...(embedded ? [embedded] : await link(attachment, cwd)));
  }
  return blocks;
}

/**
 * An agent keeps what is embedded in its session, and sends it to the model at every later turn.
 * So one file that the model refuses would fail them all, and only what models take is embedded.
 */
function embed(attachment: Attachment, accepts: PromptCapabilities): ContentBlock | undefined {
  const { name, mediaType: mimeType, data } = attachment;
  if (accepts.image && COMMON_IMAGE.test(mimeType)) return { type: "image", mimeType, data };
  if (accepts.audio && mimeType.startsWith("audio/")) return { type: "audio", mimeType, data };
  const text = textOfAttachment(attachment);
  if (text === undefined) return undefined;
  if (!accepts.embeddedContext) return textBlock(`\n\nThe user attached ${name}:\n${text}`);
  const uri = `attachment:///${encodeURIComponent(name)}`;
  return { type: "resource", resource: { uri, mimeType, text } };
}

async function link(attachment: Attachment, cwd: string): Promise<ContentBlock[]> {
  const attached = `\n\nThe user attached ${attachment.name} (${attachment.mediaType}), which`;
  try {
    const path = await saveFile(cwd, attachment);
    return [
      textBlock(`${attached} is saved as ${path}`),
      // Given a media type, OpenCode would embed the file after all.
      { type: "resource_link", name: basename(path), uri: pathToFileURL(path).href },
    ];
  } catch (error) {
    return [textBlock(`${attached} could not be saved for you: ${toFailure(error).message}`)];
  }
}

function textBlock(text: string): ContentBlock {
  return { type: "text", text };
}
