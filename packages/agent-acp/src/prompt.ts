import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { ContentBlock, PromptCapabilities } from "@agentclientprotocol/sdk";
import { type AgentRequest, type Attachment, textOfAttachment, type Turn } from "@underway/core";
import { promptText, toFailure } from "@underway/core/internal";
import { saveFile } from "./saved-files.ts";

/** The images that every model with sight takes. */
const COMMON_IMAGE = /^image\/(png|jpeg|gif|webp)$/;

interface Prompt {
  readonly prompt: ContentBlock[];
  /** Whether a file could be neither embedded nor saved. */
  readonly leftOutFile: boolean;
}

/** The request as the agent is sent it. `history` is what its session has not heard. */
export async function promptOf(
  request: AgentRequest,
  history: readonly Turn[],
  accepts: PromptCapabilities,
  cwd: string,
): Promise<Prompt> {
  const text = promptText(request, history);
  const prompt = text === "" ? [] : [textBlock(text)];
  let leftOutFile = false;
  for (const attachment of request.attachments) {
    const embedded = embed(attachment, accepts);
    try {
      prompt.push(...(embedded ? [embedded] : await link(attachment, cwd)));
    } catch (error) {
      leftOutFile = true;
      prompt.push(note(attachment, `could not be saved for you: ${toFailure(error).message}`));
    }
  }
  return { prompt, leftOutFile };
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
  const path = await saveFile(cwd, attachment);
  return [
    note(attachment, `is saved as ${path}`),
    // Given a media type, OpenCode would embed the file after all.
    { type: "resource_link", name: basename(path), uri: pathToFileURL(path).href },
  ];
}

function note({ name, mediaType }: Attachment, fate: string): ContentBlock {
  return textBlock(`\n\nThe user attached ${name} (${mediaType}), which ${fate}`);
}

function textBlock(text: string): ContentBlock {
  return { type: "text", text };
}
