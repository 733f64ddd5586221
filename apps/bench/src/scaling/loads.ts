import type { AgentEvent } from "@underway/core";
import type { Load } from "./stage.ts";

const TOKEN_CHARS = 4;
/** No shorter than the longest pause between previews, so that every update is written. */
const WRITTEN_MS = 5000;
/** Two seconds of a model that writes 50 tokens a second. */
const TOKENS_PER_UPDATE = 100;
const ITEMS_PER_UPDATE = 4;

const sentence = (n: number): string => `Sentence ${n} has **bold** words and a few plain ones.`;

/** How each kind of answer begins, and its nth repeated part. */
export const SHAPES = {
  prose: ["", (n) => sentence(n) + (n % 6 === 5 ? "\n\n" : " ")],
  "one code block": ["```js\n", (n) => `  const value${n} = compute(${n}, "text");\n`],
  "one list": ["", (n) => `- Item ${n} has a few words in it\n`],
  "one table": ["| Row | Name |\n|---|---|\n", (n) => `| ${n} | a few words |\n`],
  "one paragraph": ["", (n) => `${sentence(n)} `],
} as const satisfies Record<string, readonly [string, (n: number) => string]>;

export type Shape = keyof typeof SHAPES;

export function tokensOf(shape: Shape, chars: number): AgentEvent[] {
  const [head, part] = SHAPES[shape];
  let text: string = head;
  for (let n = 0; text.length < chars; n++) text += part(n);
  return chunks(text.slice(0, chars).split(""), TOKEN_CHARS).map((token) => ({
    type: "text_delta",
    text: token.join(""),
  }));
}

export function answer(shape: Shape, chars: number): Load {
  const updates = chunks(tokensOf(shape, chars), TOKENS_PER_UPDATE);
  return { runs: 1, updates, pauseMs: WRITTEN_MS };
}

function startCall(n: number): AgentEvent[] {
  const callId = `call-${n}`;
  return [
    { type: "tool_execution_start", callId, toolName: "read_file", args: { path: `src/${n}.ts` } },
    { type: "tool_execution_update", callId, message: `Reading file ${n}` },
  ];
}

function endCall(n: number): AgentEvent {
  return { type: "tool_execution_end", callId: `call-${n}`, result: `The text of file ${n}` };
}

/** A run that sends `count` of something, a few in each update, and then `last` and a short answer. */
function series(
  count: number,
  eventsOf: (n: number) => AgentEvent[],
  last: AgentEvent[] = [],
): Load {
  const items = Array.from({ length: count }, (_, n) => eventsOf(n));
  const updates = chunks(items, ITEMS_PER_UPDATE).map((batch) => batch.flat());
  return {
    runs: 1,
    updates: [...updates, [...last, ...tokensOf("prose", 40)]],
    pauseMs: WRITTEN_MS,
  };
}

/** Each call is left open until the next starts, so that every update changes the status. */
export function toolCalls(count: number): Load {
  const next = (n: number): AgentEvent[] => [...(n > 0 ? [endCall(n - 1)] : []), ...startCall(n)];
  return series(count, next, [endCall(count - 1)]);
}

/** Each passage is a sentence with a `segment` of its own. */
export function passages(count: number): Load {
  const tokens = tokensOf("prose", 50);
  return series(count, (n) => tokens.map((token) => ({ ...token, segment: `text-${n}` })));
}

export function files(count: number): Load {
  return series(count, (n) => [
    { type: "file", name: `${n}.txt`, mediaType: "text/plain", data: btoa(sentence(n)) },
  ]);
}

/** Sub-agents of the main agent that all stay at work, each with an open call. */
export function subAgents(count: number): Load {
  return series(count, (n) => {
    const agentId = `agent-${n}`;
    return [
      { type: "subagent_start", agentId, name: `Reader ${n}` },
      { type: "agent_update", agentId, message: `Looking at file ${n}` },
      ...startCall(n).map((event) => ({ ...event, agentId })),
    ];
  });
}

/** A model that reasons for 25 tokens before each call. */
export function reasoning(count: number): Load {
  const thought = Array<AgentEvent>(25).fill({ type: "thinking_delta", text: "hmm " });
  return series(count, (n) => [...thought, ...startCall(n), endCall(n)]);
}

/** Answers of 2 s at 50 tokens a second. */
export function crowd(runs: number): Load {
  return { runs, updates: chunks(tokensOf("prose", 400), 25), pauseMs: 500 };
}

function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
