import type { AgentEvent } from "../events.ts";
import { createReader, type ReaderContext, type Reading } from "./create-reader.ts";
import { OpenAiAgentsTranslator, type OpenAiItem } from "./openai-agents-translator.ts";

/** What is used of the SDK's `RunState`. */
interface RunState {
  readonly usage: { readonly inputTokens: number; readonly outputTokens: number };
  approve(item: OpenAiItem): void;
  reject(item: OpenAiItem, options: { message: string }): void;
}

/** What is used of the SDK's `StreamedRunResult`. */
interface StreamedRun extends AsyncIterable<{ readonly type: string }> {
  readonly completed: Promise<void>;
  readonly interruptions: readonly OpenAiItem[];
  readonly state: RunState;
  readonly finalOutput?: unknown;
}

/** A run of the OpenAI Agents SDK, for `fromOpenAiAgents` to start. */
export interface OpenAiAgentsRun<Agent, Input> {
  /** The SDK's `run`, or a `Runner`'s, bound to it. */
  readonly run: (
    agent: NoInfer<Agent>,
    input: NoInfer<Input>,
    options: { stream: true; signal: AbortSignal },
  ) => Promise<StreamedRun>;
  /** The agent that starts. */
  readonly agent: Agent;
  /** Text, or a list of the SDK's input items. */
  readonly input: Input;
  /** More options for `run`, such as `session`, `context` or `maxTurns`. */
  readonly options?: object;
}

/**
 * Runs an agent of the OpenAI Agents SDK and reads it as events. A tool with `needsApproval` is
 * asked about in the chat, and Stop aborts the run.
 */
export function fromOpenAiAgents<Agent, Input>(
  { run, agent, input, options }: OpenAiAgentsRun<Agent, Input>,
  context: ReaderContext,
): AsyncIterable<AgentEvent> {
  return createReader(context, (signal) => {
    const translator = new OpenAiAgentsTranslator();

    async function* read(from: Input | RunState): Reading {
      // `run` takes a paused run's state in place of the input.
      const result = await run(agent, from as Input, { ...options, stream: true, signal });
      for await (const event of result) {
        yield* translator.translate(event);
        yield* translator.usage(result.state.usage);
      }
      await result.completed;
      signal.throwIfAborted();
      const { state, interruptions } = result;
      yield* translator.usage(state.usage);
      if (interruptions.length === 0) return yield* translator.finish(result.finalOutput);
      return {
        calls: interruptions.map((item) => translator.approvalOf(item)),
        resume(decisions) {
          for (const [index, item] of interruptions.entries()) {
            const decision = decisions[index];
            if (decision?.approved) state.approve(item);
            else if (decision) state.reject(item, { message: decision.message });
          }
          return read(state);
        },
      };
    }

    return read(input);
  });
}
