import type { AgentEvent } from "../events.ts";
import type { AiSdkPart } from "./ai-sdk-parts.ts";
import { endOfThrow, endWithoutFinish, PartTranslator } from "./ai-sdk-translator.ts";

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
  return {
    [Symbol.asyncIterator]() {
      const parts = streamOf(source)[Symbol.asyncIterator]();
      let isCancelled = false;
      // Never awaited: cancelling one branch of a forked stream settles only with the other.
      const cancel = (): void => {
        if (!isCancelled) parts.return?.().catch(() => undefined);
        isCancelled = true;
      };
      const events = readEvents(parts, cancel);
      return {
        next: () => events.next(),
        // A generator's own `return` would wait behind a read from a model that has gone quiet.
        async return() {
          cancel();
          void events.return(undefined);
          return { done: true, value: undefined };
        },
      };
    },
  };
}

function streamOf(source: AiSdkSource): PartStream {
  if (Symbol.asyncIterator in source) return source;
  // Each read of either getter forks the stream, so only one is read, once.
  return "stream" in source ? source.stream : source.fullStream;
}

async function* readEvents(
  parts: AsyncIterator<AiSdkPart>,
  cancel: () => void,
): AsyncGenerator<AgentEvent> {
  const translator = new PartTranslator();
  try {
    for (let next = await parts.next(); !next.done; next = await parts.next()) {
      for (const event of translator.translate(next.value)) {
        yield event;
        if (event.type === "run_end") return;
      }
    }
    yield endWithoutFinish();
  } catch (error) {
    yield endOfThrow(error);
  } finally {
    cancel();
  }
}
