import { type AgentRequest, type Attachment, textOfAttachment } from "@underway/core";
import { historyTexts, promptText } from "@underway/core/internal";
import type { FilePart, ImagePart, ModelMessage, TextPart, ToolResultPart } from "ai";
import { IMAGE_TYPE } from "../tools/tool.ts";
import { audioTypeOf } from "./audio.ts";
import { rawCallAt } from "./raw-calls.ts";

const NO_ANSWER = "(This was stopped, or ended without an answer.)";
const IMAGE_LEFT_OUT = "An image cannot be shown to you.";

/** A `file` is a PDF or audio. In the order in which they are given up: fewer servers take those. */
const FILE_KINDS = ["file", "image"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

type ToolOutput = ToolResultPart["output"];
type UserPart = TextPart | ImagePart | FilePart;

/** The conversation so far and then the request, as the model is sent them. */
export function toMessages(
  request: AgentRequest,
  takesAudio = false,
  refused: readonly FileKind[] = [],
): ModelMessage[] {
  const text = wellFormed(promptText(request));
  const words: TextPart[] = text.trim() === "" ? [] : [{ type: "text", text }];
  const files = request.attachments.map((attachment) => {
    const part = toFilePart(attachment, takesAudio);
    if (part && !refused.includes(part.type)) return part;
    return toTextPart(attachment, part ? undefined : textOfAttachment(attachment));
  });
  // A server that takes no files may take no list of parts either.
  const content = refused.length > 0 ? joined([...words, ...files]) : [...words, ...files];
  return [...historyOf(request), { role: "user", content }];
}

/**
 * Pairs of a question and an answer, so that a request that was stopped is not taken up again.
 * An answer that is a raw tool call is left out too, or the model would write the next like it.
 */
function historyOf(request: AgentRequest): ModelMessage[] {
  const exchanges: { question: string; answers: string[] }[] = [];
  for (const { role, text } of historyTexts(request)) {
    if (role === "user") exchanges.push({ question: text, answers: [] });
    else if (text.trim() !== "" && rawCallAt(text, []) === undefined)
      exchanges.at(-1)?.answers.push(text);
  }
  return exchanges.flatMap(({ question, answers }) => [
    { role: "user", content: wellFormed(question) },
    { role: "assistant", content: wellFormed(answers.join("\n\n")) || NO_ANSWER },
  ]);
}

/** The kinds of file that these messages hold, the first to give up first. */
export function fileKindsIn(messages: readonly ModelMessage[]): FileKind[] {
  const types = messages.flatMap(({ role, content }): string[] => {
    if (typeof content === "string") return [];
    if (role === "user") return content.map(({ type }) => type);
    if (role !== "tool") return [];
    return content
      .flatMap((it) =>
        it.type === "tool-result" && it.output.type === "content" ? it.output.value : [],
      )
      .map(({ type }) => (type === "text" ? type : "image"));
  });
  return FILE_KINDS.filter((kind) => types.includes(kind));
}

/** A tool's results as text alone, with `note` in the place of each image. */
export function withoutImages(message: ModelMessage, note = IMAGE_LEFT_OUT): ModelMessage {
  if (message.role !== "tool") return message;
  const content = message.content.map((part) =>
    part.type === "tool-result"
      ? { ...part, output: outputWithoutImages(part.output, note) }
      : part,
  );
  return { ...message, content };
}

export function outputWithoutImages(output: ToolOutput, note: string): ToolOutput {
  if (output.type !== "content") return output;
  const lines = output.value.map((it) => (it.type === "text" ? it.text : note));
  return { type: "text", value: lines.join("\n") };
}

/** All the text as one part, and then the files. */
function joined(parts: readonly UserPart[]): UserPart[] {
  const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  return [{ type: "text", text }, ...parts.filter(({ type }) => type !== "text")];
}

/** Servers refuse a request that holds half of a surrogate pair. */
function wellFormed(text: string): string {
  return text.replaceAll(/\p{Surrogate}/gu, "\uFFFD");
}

function toFilePart(
  { name, mediaType, data }: Attachment,
  takesAudio: boolean,
): ImagePart | FilePart | undefined {
  // Bytes, because the SDK would download a string that looks like a URL.
  const bytes = Buffer.from(data, "base64");
  if (IMAGE_TYPE.test(mediaType)) return { type: "image", image: bytes, mediaType };
  if (mediaType === "application/pdf")
    return { type: "file", data: bytes, mediaType, filename: name };
  const audioType = takesAudio && audioTypeOf(mediaType);
  return audioType ? { type: "file", data: bytes, mediaType: audioType } : undefined;
}

function toTextPart({ name, mediaType }: Attachment, content: string | undefined): TextPart {
  const text =
    content === undefined
      ? `The attached file ${name} (${mediaType}) cannot be shown to you.`
      : `Attached file ${name}:\n${content}`;
  return { type: "text", text };
}
