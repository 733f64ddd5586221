import type { EventOf, Logger } from "@underway/core";
import { wrapLanguageModel } from "ai";
import type { Model, ModelPart } from "./model.ts";

type Delta = Extract<ModelPart, { type: "text-delta" | "reasoning-delta" }>;

export interface Tap {
  readonly logger: Logger;
  onWords(event: EventOf<"text_delta" | "thinking_delta">): void;
}

/**
 * A model whose words go to `onWords` as they come, and on to the SDK only in whole stretches.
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
  /** Some providers use an id again for a new stretch of text. */
  const segments = new Map<string, string>();
  let count = 0;
  let failed = false;
  return (part) => {
    failed ||= part.type === "error";
    if (part.type === "text-start") segments.delete(part.id);
    if (failed || !isDelta(part) || part.delta === "") return;
    if (part.type === "reasoning-delta")
      return tap.onWords({ type: "thinking_delta", text: part.delta });
    const segment = segments.get(part.id) ?? `text-${++count}`;
    segments.set(part.id, segment);
    tap.onWords({ type: "text_delta", text: part.delta, segment });
  };
}

/** The SDK prints warnings on the console, and its only switch is a global that is not ours. */
function withoutWarnings(part: ModelPart, logger: Logger): ModelPart {
  if (part.type !== "stream-start") return part;
  for (const warning of part.warnings) logger.debug({ warning }, "The AI SDK warned");
  return { ...part, warnings: [] };
}
