import type { AgentRequest, Attachment } from "@underway/core";
import type { ImagePart, ModelMessage, TextPart } from "ai";

/** The formats that both providers take. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const TEXT_TYPE = /^(text\/|application\/json)/;

/** The conversation so far and then the request, as the model is sent them. */
export function toMessages({ history, text, replyTo, attachments }: AgentRequest): ModelMessage[] {
  const quoted = replyTo ? `In reply to:\n${replyTo.text.replace(/^/gm, "> ")}\n\n` : "";
  const words: TextPart[] = quoted + text === "" ? [] : [{ type: "text", text: quoted + text }];
  return [
    // Anthropic refuses an empty turn, which a stopped run can leave.
    ...history
      .filter((turn) => turn.text.trim() !== "")
      .map((turn) => ({ role: turn.role, content: turn.text })),
    { role: "user", content: [...words, ...attachments.map(toPart)] },
  ];
}

function toPart({ name, mediaType, data }: Attachment): TextPart | ImagePart {
  // Bytes, because the SDK would download a string that looks like a URL.
  const bytes = Buffer.from(data, "base64");
  if (IMAGE_TYPE.test(mediaType)) return { type: "image", image: bytes, mediaType };
  const text = TEXT_TYPE.test(mediaType)
    ? `Attached file ${name}:\n${bytes.toString("utf8")}`
    : `The attached file ${name} (${mediaType}) cannot be shown to you.`;
  return { type: "text", text };
}
