import type { Logger } from "@underway/core";
import { Passages } from "@underway/core/internal";
import { wrapLanguageModel } from "ai";
import type { Model, ModelPart } from "./model.ts";

type Delta = Extract<ModelPart, { type: "text-delta" | "reasoning-delta" }>;

export interface Tap {
  readonly logger: Logger;
  onText(segment: string, text: string): void;
  onReasoning(text: string): void;
}

/**
 * A model whose words go to `tap` as they come, and on to the SDK only in whole stretches.
 * The SDK takes each part through about ten web streams, which would be most of a token's cost.
 */
export function tapped(model: Model, tap: Tap): Model {
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      async wrapStream({ doStream }) {
        const result = await doStream();
        return { ...result, stream: tapStream(result.stream, tap) };
      },
    },
  });
}

function tapStream(source: ReadableStream<ModelPart>, tap: Tap): ReadableStream<ModelPart> {
  const parts = source.getReader();
  const show = wordsTo(tap);
  return new ReadableStream({
    async pull(output) {
      let held: Delta | undefined;
      for (;;) {
        const { done, value: part } = await parts.read();
        if (part) show(part);
        const isBare = part !== undefined && isDelta(part) && part.providerMetadata === undefined;
        if (isBare && (!held || (held.type === part.type && held.id === part.id))) {
          held = { type: part.type, id: part.id, delta: (held?.delta ?? "") + part.delta };
          continue;
        }
        if (held) output.enqueue(held);
        return done ? output.close() : output.enqueue(withoutWarnings(part, tap.logger));
      }
    },
    cancel: (reason) => parts.cancel(reason),
  });
}

function isDelta(part: ModelPart): part is Delta {
  return part.type === "text-delta" || part.type === "reasoning-delta";
}

function wordsTo(tap: Tap): (part: ModelPart) => void {
  const passages = new Passages();
  let failed = false;
  return (part) => {
    failed ||= part.type === "error";
    if (part.type === "text-start") passages.start(part.id);
    if (part.type === "reasoning-start" || part.type === "reasoning-delta")
      passages.noteReasoning();
    if (failed || !isDelta(part) || part.delta === "") return;
    if (part.type === "reasoning-delta") tap.onReasoning(part.delta);
    else tap.onText(passages.segmentOf(part.id, part.delta), part.delta);
  };
}

/** The SDK prints warnings on the console, and its only switch is a global that is not ours. */
function withoutWarnings(part: ModelPart, logger: Logger): ModelPart {
  if (part.type !== "stream-start") return part;
  for (const warning of part.warnings) logger.debug({ warning }, "The AI SDK warned");
  return { ...part, warnings: [] };
}
