import type { AgentEvent } from "../events.ts";
import type { AiSdkPart } from "./ai-sdk-parts.ts";
import { PartTranslator } from "./ai-sdk-translator.ts";
import { reader } from "./reader.ts";

type PartStream = AsyncIterable<AiSdkPart>;
type AiSdkSource =
  | PartStream
  | { readonly stream: PartStream }
  | { readonly fullStream: PartStream };

/**
 * Reads the result of `streamText` from AI SDK 6 or 7, or its stream of parts, as events. They end
 * with exactly one `run_end`, and reading them never throws.
 *
 * Ending the iteration early cancels the stream. A `streamText` result keeps a second copy of its
 * stream, so also pass it `abortSignal: context.signal` to stop the model and the tools.
 *
 * A call with `needsApproval` is shown as blocked, since a reader cannot resume the SDK's run; call
 * `context.confirm` inside the tool instead. A tool that throws an error whose `kind` is `"blocked"`
 * is shown as blocked too.
 */
export function fromAiSdk(source: AiSdkSource): AsyncIterable<AgentEvent> {
  return reader(
    () => streamOf(source)[Symbol.asyncIterator](),
    () => new PartTranslator(),
  );
}

function streamOf(source: AiSdkSource): PartStream {
  if (Symbol.asyncIterator in source) return source;
  // Each read of either getter forks the stream, so only one is read, once.
  return "stream" in source ? source.stream : source.fullStream;
}
