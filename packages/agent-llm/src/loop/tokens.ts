// Estimates, since there is no tokenizer for every model.
import { asSchema, type FilePart, type ModelMessage, type ToolSet } from "ai";

/** English runs at about 4, and code and CJK at about 3. */
export const BYTES_PER_TOKEN = 3;
const TOKENS_PER_IMAGE = 1600;
/** A model is given both the text and a picture of each page. */
const TOKENS_PER_PAGE = 2000;
/** For a PDF whose list of pages is compressed. */
const BYTES_PER_PAGE = 50_000;
const TOKENS_PER_AUDIO_SECOND = 32;
/** 128 kbit/s. */
const MP3_BYTES_PER_SECOND = 16_000;
/** 16-bit mono at 16 kHz, the usual form of speech. */
const WAV_BYTES_PER_SECOND = 32_000;

type Part = Exclude<ModelMessage["content"], string>[number];

export function tokensOfMessages(messages: readonly ModelMessage[]): number {
  return sum(
    messages.flatMap(({ content }) =>
      typeof content === "string" ? tokensOfJson({ content }) : content.map(tokensOfPart),
    ),
  );
}

/** What the system prompt and the tools' descriptions take. */
export async function tokensOfPreamble(system: string, tools: ToolSet): Promise<number> {
  const described = Object.entries(tools).map(async ([name, { description, inputSchema }]) => ({
    name,
    description,
    parameters: await asSchema(inputSchema).jsonSchema,
  }));
  return tokensOfJson([system, await Promise.all(described)]);
}

function tokensOfPart(part: Part): number {
  if (part.type === "image") return TOKENS_PER_IMAGE;
  if (part.type === "file") return tokensOfFile(part);
  if (part.type !== "tool-result" || part.output.type !== "content") return tokensOfJson(part);
  return sum(
    part.output.value.map((it) => (it.type === "text" ? tokensOfJson(it) : TOKENS_PER_IMAGE)),
  );
}

function tokensOfFile({ data, mediaType }: FilePart): number {
  if (mediaType.startsWith("image/") || !Buffer.isBuffer(data)) return TOKENS_PER_IMAGE;
  if (mediaType === "application/pdf") return pagesOf(data) * TOKENS_PER_PAGE;
  const bytesPerSecond = mediaType === "audio/wav" ? WAV_BYTES_PER_SECOND : MP3_BYTES_PER_SECOND;
  return Math.ceil((data.length / bytesPerSecond) * TOKENS_PER_AUDIO_SECOND);
}

function pagesOf(pdf: Buffer): number {
  const pages = pdf.toString("latin1").match(/\/Type\s{0,4}\/Page\b/g);
  return pages?.length ?? Math.ceil(pdf.length / BYTES_PER_PAGE);
}

function tokensOfJson(value: object): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
