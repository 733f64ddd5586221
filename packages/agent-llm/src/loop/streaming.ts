import { type AgentEvent, fromAiSdk, type Logger } from "@underway/core";
import { DefaultGeneratedFile, wrapLanguageModel } from "ai";
import type { Model, ModelPart } from "./model.ts";
import { Reply } from "./reply.ts";

export interface Listener {
  readonly logger: Logger;
  /** Words, reasoning, files and usage, and last the `run_end` that this call would mean. */
  readonly onEvent: (event: AgentEvent) => void;
  /** What the server refused the call with, or sent in place of the rest of its reply. */
  readonly onError?: (error: unknown) => void;
}

/**
 * A model for `generateText` that streams: `listener` hears the reply as it comes, and the SDK gets
 * it whole. A call that fails gives what came before the failure, and does not throw.
 *
 * `streamText` would build some twenty web streams for each call, and take each token through ten.
 */
export function streaming(model: Model, listener: Listener): Model {
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      async wrapGenerate({ doStream }) {
        const reply = new Reply();
        const parts = forReader(partsOf(doStream), reply, listener);
        for await (const event of fromAiSdk(parts)) listener.onEvent(event);
        return reply.result;
      },
    },
  });
}

async function* partsOf(doStream: () => ReturnType<Model["doStream"]>): AsyncGenerator<ModelPart> {
  let stream: ReadableStream<ModelPart>;
  try {
    ({ stream } = await doStream());
  } catch (error) {
    return yield { type: "error", error };
  }
  // Not every provider says so, and a failure from here on is a cut connection.
  yield { type: "stream-start", warnings: [] };
  yield* stream;
}

/** Puts a model's parts as `streamText` would. A tool call is left out, since it is judged first. */
async function* forReader(
  parts: AsyncIterable<ModelPart>,
  reply: Reply,
  { logger, onError }: Listener,
): AsyncGenerator<{ readonly type: string; readonly [field: string]: unknown }> {
  for await (const part of parts) {
    reply.add(part);
    if (part.type === "error") onError?.(part.error);
    if (part.type === "stream-start") {
      // The SDK would print them on the console, and its only switch is a global that is not ours.
      for (const warning of part.warnings) logger.debug({ warning }, "The AI SDK warned");
      yield { type: "start-step" };
    } else if (part.type === "text-delta" || part.type === "reasoning-delta") {
      yield { type: part.type, id: part.id, text: part.delta };
    } else if (part.type === "file") {
      yield { type: "file", file: new DefaultGeneratedFile(part) };
    } else if (part.type === "finish") {
      const { usage, finishReason } = part;
      const [inputTokens, outputTokens] = [usage.inputTokens.total, usage.outputTokens.total];
      yield { type: "finish-step", usage: { inputTokens, outputTokens } };
      yield {
        type: "finish",
        finishReason: finishReason.unified,
        rawFinishReason: finishReason.raw,
      };
    } else if (!part.type.startsWith("tool-")) yield { ...part };
  }
}
