import type { CallOptions, Model, ModelPart } from "../loop/model.ts";

/** The signal is aborted when the run ends; a pause may then end early. */
export type Sleep = (ms: number, signal?: AbortSignal) => Promise<void>;

/** Words, and how long they take to stream. */
interface Passage {
  readonly text: string;
  readonly ms: number;
}

/** What the model does in one step. */
export interface ScriptedTurn {
  readonly reasoning?: Passage;
  readonly says?: Passage;
  /** A call of a tool that is not on offer is left out. */
  readonly calls?: readonly ScriptedCall[];
}

export interface ScriptedCall {
  readonly tool: string;
  readonly input: object;
}

/** What each tool has returned in this run, by its name. A call that failed returned "". */
export type ToolResults = ReadonlyMap<string, string>;

const WORDS_PER_CHUNK = 3;
const NO_USAGE = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** A model that streams whatever a script makes of the tool results in its prompt. */
export function scriptedModel(script: (results: ToolResults) => ScriptedTurn, sleep: Sleep): Model {
  return {
    specificationVersion: "v3",
    provider: "underway",
    modelId: "scripted-demo",
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error("The scripted model only streams.")),
    async doStream({ prompt, tools = [], abortSignal }) {
      const turn = script(resultsIn(prompt));
      const calls = turn.calls?.filter((call) => tools.some(({ name }) => name === call.tool));
      const parts = play({ ...turn, calls }, async (ms) => {
        await sleep(ms, abortSignal);
        abortSignal?.throwIfAborted();
      });
      const stream = new ReadableStream<ModelPart>({
        async pull(controller) {
          const next = await parts.next();
          if (next.done) controller.close();
          else controller.enqueue(next.value);
        },
      });
      return { stream };
    },
  };
}

function resultsIn(prompt: CallOptions["prompt"]): ToolResults {
  return new Map(
    prompt
      .flatMap((message) => (message.role === "tool" ? message.content : []))
      .filter((part) => part.type === "tool-result")
      .map(({ toolName, output }) => [toolName, output.type === "text" ? output.value : ""]),
  );
}

async function* play(turn: ScriptedTurn, pause: Sleep): AsyncGenerator<ModelPart> {
  const { reasoning, says, calls = [] } = turn;
  if (reasoning) yield* speak("reasoning", reasoning, pause);
  if (says) yield* speak("text", says, pause);
  for (const { tool, input } of calls) {
    yield { type: "tool-call", toolCallId: tool, toolName: tool, input: JSON.stringify(input) };
  }
  const unified = calls.length > 0 ? "tool-calls" : "stop";
  yield { type: "finish", finishReason: { unified, raw: unified }, usage: NO_USAGE };
}

async function* speak(
  kind: "text" | "reasoning",
  { text, ms }: Passage,
  pause: Sleep,
): AsyncGenerator<ModelPart> {
  const chunks = text.match(new RegExp(`(\\S+\\s*){1,${WORDS_PER_CHUNK}}`, "g")) ?? [];
  yield { type: `${kind}-start`, id: kind };
  for (const delta of chunks) {
    yield { type: `${kind}-delta`, id: kind, delta };
    await pause(Math.round(ms / chunks.length));
  }
  yield { type: `${kind}-end`, id: kind };
}
