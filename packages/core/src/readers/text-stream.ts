import type { AgentEvent } from "../events.ts";
import { ending, iterate, reader, type Translator } from "./reader.ts";

type Chunk = string | Uint8Array;

/**
 * Reads a stream of strings, or of UTF-8 bytes that may be cut anywhere, as an answer. The events
 * end with exactly one `run_end`, and reading them never throws: if the source does, the text so
 * far is kept and the run does not complete. Ending the iteration early cancels the source.
 */
export function fromTextStream(
  source: AsyncIterable<Chunk> | ReadableStream<Chunk>,
): AsyncIterable<AgentEvent> {
  return reader(
    () => ("getReader" in source ? iterate(source) : source[Symbol.asyncIterator]()),
    createTranslator,
  );
}

function createTranslator(): Translator<unknown> {
  const decoder = new TextDecoder();
  return {
    *translate(chunk) {
      if (typeof chunk === "string" || chunk instanceof Uint8Array) {
        const text = typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
        if (text !== "") yield { type: "text_delta", text };
      } else {
        yield ending("failed", "protocol", `A chunk must be text or bytes, not ${typeof chunk}.`);
      }
    },
    *finish() {
      yield decoder.decode() === ""
        ? { type: "run_end", outcome: "completed" }
        : ending("interrupted", "unreachable", "The stream ended inside a character.");
    },
  };
}
