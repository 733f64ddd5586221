import type { Model, ModelPart } from "./model.ts";

type Result = Awaited<ReturnType<Model["doGenerate"]>>;
type Words = Extract<Result["content"][number], { type: "text" | "reasoning" }>;
type WordsPart = Extract<ModelPart, { type: `${Words["type"]}-${string}` }>;

const NOT_COUNTED: Result["usage"] = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** Puts the parts of a model's stream together, as if it had replied all at once. */
export class Reply {
  readonly result: Result = {
    content: [],
    finishReason: { unified: "error", raw: undefined },
    usage: NOT_COUNTED,
    warnings: [],
  };
  /** The text and reasoning that may still grow, by their parts' ids. */
  readonly #open = { text: new Map<string, Words>(), reasoning: new Map<string, Words>() };
  readonly #callIds = new Set<string>();

  add(part: ModelPart): void {
    switch (part.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
        return this.#addWords("text", part);
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end":
        return this.#addWords("reasoning", part);
      case "tool-call":
        this.result.content.push({ ...part, toolCallId: this.#unique(part.toolCallId) });
        return;
      case "file":
      case "tool-result":
        this.result.content.push(part);
        return;
      case "finish":
        this.result.finishReason = part.finishReason;
        this.result.usage = part.usage;
        return;
      default:
    }
  }

  #addWords(type: Words["type"], part: WordsPart): void {
    const begun = part.type.endsWith("-start") ? undefined : this.#open[type].get(part.id);
    const words = begun ?? this.#begin(type, part.id);
    if ("delta" in part) words.text += part.delta;
    // A signature comes in the metadata of any part, and must go back to the server with its words.
    if (part.providerMetadata) words.providerMetadata = part.providerMetadata;
  }

  /** The SDK finds a call by its id, so of two with one id it would give the first twice. */
  #unique(callId: string): string {
    const id = this.#callIds.has(callId) ? `${callId}_${this.#callIds.size}` : callId;
    this.#callIds.add(id);
    return id;
  }

  #begin(type: Words["type"], id: string): Words {
    const words = { type, text: "" };
    this.#open[type].set(id, words);
    this.result.content.push(words);
    return words;
  }
}
