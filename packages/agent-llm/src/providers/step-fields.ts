// Servers of Chat Completions attach reasoning and signatures to a step, each in fields of its own,
// and want them back unchanged. The SDK drops most, and renames the rest to `reasoning_content`.
import { type Fields, isFields, mapValues, objectsIn, without } from "./fields.ts";

const STANDARD_CALL_FIELDS = new Set(["index", "id", "type", "function"]);
/** Where an entry of a list such as `reasoning_details` holds text that comes in pieces. */
const TEXT_FIELDS = ["text", "summary", "thinking"];

/** Other fields of a delta, such as `channel` or `token_id`, belong to the stream alone. */
export function isReasoningField(key: string): boolean {
  return /reasoning|think|thought|signature|encrypted|^extra_content$/.test(key);
}

/** Puts together, from the chunks of one response, what the server attached to its step. */
export class StepFields {
  /** Those of the model's message. */
  readonly message: Record<string, unknown> = {};
  /** Mistral's reasoning, which is part of `content`. */
  thinkingInContent = "";
  readonly #calls: { id: unknown; index: unknown; fields: Fields }[] = [];

  add(chunk: unknown): void {
    const delta = isFields(chunk) ? objectsIn(chunk.choices)[0]?.delta : undefined;
    if (!isFields(delta)) return;
    for (const [key, value] of Object.entries(delta)) {
      if (value !== null && isReasoningField(key)) {
        this.message[key] = joined(this.message[key], value);
      }
    }
    for (const { text } of objectsIn(delta.content).flatMap((it) => objectsIn(it.thinking))) {
      if (typeof text === "string") this.thinkingInContent += text;
    }
    for (const call of objectsIn(delta.tool_calls)) this.#addCall(call);
  }

  /** Those of one call. It is found by its position if the server gave it no id of its own. */
  ofCall(id: string, position: number): Fields {
    return (this.#calls.find((call) => call.id === id) ?? this.#calls[position])?.fields ?? {};
  }

  #addCall(delta: Fields): void {
    const { id, index } = delta;
    const fields = without(delta, (key) => STANDARD_CALL_FIELDS.has(key) || delta[key] === null);
    const isNamed = isFields(delta.function) && Boolean(delta.function.name);
    const begun = this.#calls.findLast((call) =>
      id ? call.id === id && call.index === index : !isNamed && call.index === index,
    );
    if (begun) begun.fields = { ...begun.fields, ...fields };
    else this.#calls.push({ id, index, fields });
  }
}

function joined(earlier: unknown, piece: unknown): unknown {
  if (typeof earlier === "string" && typeof piece === "string") return earlier + piece;
  if (Array.isArray(piece)) return objectsIn(piece).reduce(withEntry, objectsIn(earlier));
  return isFields(earlier) && isFields(piece) ? { ...earlier, ...piece } : piece;
}

/** An entry of text comes in pieces, and its signature in the last. Any other entry comes whole. */
function withEntry(entries: readonly Fields[], piece: Fields): Fields[] {
  const last = entries.at(-1);
  const goesOn =
    last !== undefined &&
    last.type === piece.type &&
    last.index === piece.index &&
    TEXT_FIELDS.some((key) => key in last) &&
    !(last.signature && piece.signature);
  if (!goesOn) return [...entries, piece];
  const added = mapValues(piece, (value, key) =>
    TEXT_FIELDS.includes(key) ? joined(last[key], value ?? "") : value || (last[key] ?? value),
  );
  return [...entries.slice(0, -1), { ...last, ...added }];
}
