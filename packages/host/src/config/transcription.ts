import type { TranscriptionOptions } from "@underway/delivery";
import { transcriptionSchema as serverSchema } from "@underway/delivery/internal";
import { z } from "zod";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { type ObjectNode, pick } from "./tree.ts";

export const transcriptionSchema = z.object({
  transcription: serverSchema
    .optional()
    .describe("An OpenAI-compatible server that turns voice notes into text."),
});

export function readTranscription(
  root: ObjectNode,
  context: Context,
): TranscriptionOptions | undefined {
  const secrets = ["transcription.apiKey"];
  return read(pick(root, ["transcription"]), transcriptionSchema, context, { secrets })
    ?.transcription;
}
