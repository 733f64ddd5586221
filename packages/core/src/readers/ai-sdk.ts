import type { AgentEvent } from "../events.ts";
import { type AiSdkRun, type AnyMessage, readWithApprovals } from "./ai-sdk-approvals.ts";
import { type AiSdkStreams, type PartStream, streamOf } from "./ai-sdk-parts.ts";
import { PartTranslator } from "./ai-sdk-translator.ts";
import type { ReaderContext } from "./create-reader.ts";
import { reader } from "./reader.ts";

/**
 * Makes a call of AI SDK 6 or 7 and reads it as events. A tool with `needsApproval` is asked about
 * in the chat, and Stop aborts the call.
 */
export function fromAiSdk<Message extends AnyMessage = { role: "user"; content: string }>(
  call: AiSdkRun<Message>,
  context: ReaderContext,
): AsyncIterable<AgentEvent>;
/**
 * Reads the result of `streamText` from AI SDK 6 or 7, or its stream of parts, as events. They end
 * with exactly one `run_end`, and reading them never throws.
 *
 * Ending the iteration early cancels the stream. A `streamText` result keeps a second copy of its
 * stream, so also pass it `abortSignal: context.signal` to stop the model and the tools.
 *
 * A result cannot be resumed, so a call with `needsApproval` is shown as blocked: pass
 * `{ run, input }` instead. A tool that throws an error whose `kind` is `"blocked"` is shown as
 * blocked too.
 */
export function fromAiSdk(source: PartStream | AiSdkStreams): AsyncIterable<AgentEvent>;
export function fromAiSdk(
  source: PartStream | AiSdkStreams | AiSdkRun<AnyMessage>,
  context?: ReaderContext,
): AsyncIterable<AgentEvent> {
  if ("run" in source) {
    if (!context) throw new TypeError("fromAiSdk needs the agent's context to ask for approvals.");
    return readWithApprovals(source, context);
  }
  return reader(
    () => (Symbol.asyncIterator in source ? source : streamOf(source))[Symbol.asyncIterator](),
    () => new PartTranslator(),
  );
}
