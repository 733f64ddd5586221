import type { AgentEvent } from "../events.ts";
import { type PiEvent, PiTranslator } from "./pi-agent-translator.ts";
import { iterate, reader } from "./reader.ts";

/** What is used of pi agent-core's `Agent`. */
interface PiAgent {
  subscribe(listener: (event: PiEvent) => void): () => void;
  prompt(text: string): Promise<void>;
  abort(): void;
  waitForIdle(): Promise<void>;
}

type Prompt = string | (() => Promise<unknown>);

/**
 * Prompts a pi agent-core `Agent` and reads its run as events. They end with exactly one `run_end`,
 * and reading them never throws. Ending the iteration early aborts the agent.
 *
 * `prompt` is the text, or a function that runs the agent, such as `() => agent.continue()`.
 */
export function fromPiAgent(agent: PiAgent, prompt: Prompt): AsyncIterable<AgentEvent>;
/** Reads pi's events from a stream, such as `agentLoop`'s. Give the loop the run's signal. */
export function fromPiAgent(events: AsyncIterable<PiEvent>): AsyncIterable<AgentEvent>;
export function fromPiAgent(
  source: PiAgent | AsyncIterable<PiEvent>,
  prompt?: Prompt,
): AsyncIterable<AgentEvent> {
  const createTranslator = (): PiTranslator => new PiTranslator();
  if (Symbol.asyncIterator in source) {
    return reader(() => source[Symbol.asyncIterator](), createTranslator);
  }
  if (prompt === undefined) throw new TypeError("fromPiAgent needs a prompt to give the agent.");
  const start = typeof prompt === "string" ? () => source.prompt(prompt) : prompt;
  return reader(() => iterate(runOf(source, start)), createTranslator);
}

function runOf(agent: PiAgent, start: () => Promise<unknown>): ReadableStream<PiEvent> {
  let phase: "waiting" | "running" | "over" = "waiting";
  let failure: { readonly error: unknown } | undefined;
  return new ReadableStream(
    {
      async start(queue) {
        // A run that was just stopped may still be winding down, and the agent would refuse ours.
        await agent.waitForIdle();
        if (phase === "over") return;
        phase = "running";
        let end: PiEvent | undefined;
        const unsubscribe = agent.subscribe((event) => {
          // The prompt may yet reject, so the end waits until it has settled.
          if (event.type === "agent_end") end = event;
          else if (phase === "running") queue.enqueue(event);
        });
        try {
          await start();
          if (end && phase === "running") queue.enqueue(end);
        } catch (error) {
          failure = { error };
        }
        phase = "over";
        unsubscribe();
      },
      // Called once the run is over and all of it is read. An earlier error would empty the queue.
      pull: (queue) => (failure ? queue.error(failure.error) : queue.close()),
      cancel() {
        if (phase === "running") agent.abort();
        phase = "over";
      },
    },
    { highWaterMark: 0 },
  );
}
