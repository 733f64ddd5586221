import type { AgentEvent } from "../events.ts";
import { createReader, type ReaderContext, type Reading } from "./create-reader.ts";
import { MastraTranslator } from "./mastra-translator.ts";

/** What is used of Mastra's `MastraModelOutput`. */
interface Output {
  readonly runId: string;
  readonly fullStream: AsyncIterable<{ readonly type: string }>;
}

interface Resumption {
  runId: string;
  toolCallId: string;
  abortSignal: AbortSignal;
}

/** A run of a Mastra agent, for `fromMastra` to start. */
export interface MastraRun<Input> {
  /** For approvals, it must come from a `Mastra` that has a `storage`. */
  readonly agent: {
    stream(input: NoInfer<Input>, options: { abortSignal: AbortSignal }): Promise<Output>;
    approveToolCall(options: Resumption): Promise<Output>;
    declineToolCall(options: Resumption & { reason: string }): Promise<Output>;
  };
  /** Text, or a list of messages. */
  readonly input: Input;
  /** More options for `stream`, such as `memory`, `requestContext` or `maxSteps`. */
  readonly options?: object;
}

/**
 * Runs a Mastra agent and reads it as events. A tool with `requireApproval` is asked about in the
 * chat, and Stop aborts the run.
 */
export function fromMastra<Input>(
  { agent, input, options }: MastraRun<Input>,
  context: ReaderContext,
): AsyncIterable<AgentEvent> {
  return createReader(context, (abortSignal) => {
    const translator = new MastraTranslator();

    async function* read(output: Promise<Output>): Reading {
      const { runId, fullStream } = await output;
      for await (const chunk of fullStream) yield* translator.translate(chunk);
      abortSignal.throwIfAborted();
      // Mastra takes one decision at a time.
      const waiting = translator.takeApproval();
      if (!waiting) return yield* translator.finish();
      const resumption = { ...options, runId, toolCallId: waiting.toolCallId, abortSignal };
      return {
        calls: [waiting.request],
        resume: ([decision]) =>
          read(
            decision?.approved
              ? agent.approveToolCall(resumption)
              : agent.declineToolCall({ ...resumption, reason: decision?.message ?? "" }),
          ),
      };
    }

    return read(agent.stream(input, { ...options, abortSignal }));
  });
}
