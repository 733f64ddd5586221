import { type AgentRequest, type Attachment, textOfAttachment } from "@underway/core";
import { historyTexts, promptText } from "@underway/core/internal";
import type { FilePart, ImagePart, ModelMessage, TextPart } from "ai";
import { audioTypeOf } from "./audio.ts";

/** The formats that both providers take. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** The conversation so far and then the request, as the model is sent them. */
export function toMessages(request: AgentRequest, takesAudio = false): ModelMessage[] {
  const text = promptText(request);
  const words: TextPart[] = text === "" ? [] : [{ type: "text", text }];
  return [
    // Anthropic refuses an empty turn, which a stopped run can leave.
    ...historyTexts(request)
      .filter((turn) => turn.text.trim() !== "")
      .map((turn) => ({ role: turn.role, content: turn.text })),
    {
      role: "user",
      content: [...words, ...request.attachments.map((it) => toPart(it, takesAudio))],
    },
  ];
}

function toPart(attachment: Attachment, takesAudio: boolean): TextPart | ImagePart | FilePart {
  const { name, mediaType, data } = attachment;
  // Bytes, because the SDK would download a string that looks like a URL.
  const bytes = Buffer.from(data, "base64");
  if (IMAGE_TYPE.test(mediaType)) return { type: "image", image: bytes, mediaType };
  if (mediaType === "application/pdf")
    return { type: "file", data: bytes, mediaType, filename: name };
  const audioType = takesAudio && audioTypeOf(mediaType);
  if (audioType) return { type: "file", data: bytes, mediaType: audioType };
  const content = textOfAttachment(attachment);
  const text =
    content === undefined
      ? `The attached file ${name} (${mediaType}) cannot be shown to you.`
      : `Attached file ${name}:\n${content}`;
  return { type: "text", text };
}
