import type { AgentEvent } from "../events.ts";
import { createReader, type ReaderContext, type Reading } from "./create-reader.ts";
import { askAbout, type ResumeWith } from "./langgraph-interrupts.ts";
import { LangGraphTranslator } from "./langgraph-translator.ts";

interface StreamOptions {
  streamMode: ("messages" | "updates" | "tools")[];
  subgraphs: true;
  signal: AbortSignal;
  configurable: { thread_id: string };
}

/** A run of a LangGraph graph, for `fromLangGraph` to start. */
export interface LangGraphRun<Input> {
  /** A compiled graph, or what LangChain's `createAgent` returns. Approvals need a checkpointer. */
  readonly graph: {
    stream(input: NoInfer<Input>, options: StreamOptions): Promise<AsyncIterable<unknown>>;
  };
  /** The graph's input, such as `{ messages }`. */
  readonly input: Input;
  /** More options for `stream`. Without a `configurable.thread_id`, each run has a new thread. */
  readonly options?: { readonly configurable?: object; readonly [option: string]: unknown };
  /** Gives what an `interrupt(value)` of your own returns. By default, whether it was approved. */
  readonly resumeWith?: ResumeWith;
}

/** LangGraph knows a `Command` by this name, on any object that is not a plain one. */
class Command {
  readonly lg_name = "Command";
  readonly resume: object;

  constructor(resume: object) {
    this.resume = resume;
  }
}

/**
 * Runs a LangGraph graph and reads it as events. Each interrupt, such as those of
 * `humanInTheLoopMiddleware`, is asked about in the chat, and Stop aborts the run.
 */
export function fromLangGraph<Input>(
  { graph, input, options, resumeWith = ({ approved }) => approved }: LangGraphRun<Input>,
  context: ReaderContext,
): AsyncIterable<AgentEvent> {
  return createReader(context, (signal) => {
    const translator = new LangGraphTranslator();
    const streamOptions: StreamOptions = {
      ...options,
      streamMode: ["messages", "updates", "tools"],
      subgraphs: true,
      signal,
      configurable: { thread_id: crypto.randomUUID(), ...options?.configurable },
    };

    async function* read(from: Input | Command): Reading {
      // `stream` takes a command in place of the input.
      for await (const chunk of await graph.stream(from as Input, streamOptions)) {
        yield* translator.translate(chunk);
      }
      const interrupts = translator.takeInterrupts();
      if (interrupts.length === 0) return yield* translator.finish();
      const { calls, answer } = yield* askAbout(interrupts, translator.calls, resumeWith);
      // All are answered at once: a node that is resumed twice runs its tools twice.
      return { calls, resume: (decisions) => read(new Command(answer(decisions))) };
    }

    return read(input);
  });
}
