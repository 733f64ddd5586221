import type { AgentEvent } from "@underway/core";
import type { Load } from "./stage.ts";

const TOKEN_CHARS = 4;
/** No shorter than the longest pause between previews, so that every update is written. */
const WRITTEN_MS = 5000;
/** Two seconds of a model that writes 50 tokens a second. */
const TOKENS_PER_UPDATE = 100;
const CALLS_PER_UPDATE = 4;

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

/** Each call is left open until the next starts, so that every update changes the status. */
export function toolCalls(count: number): Load {
  const start = (n: number): AgentEvent[] => [
    {
      type: "tool_execution_start",
      callId: `call-${n}`,
      toolName: "read_file",
      args: { path: `src/${n}.ts` },
    },
    { type: "tool_execution_update", callId: `call-${n}`, message: `Reading file ${n}` },
  ];
  const end = (n: number): AgentEvent[] =>
    n < 0
      ? []
      : [{ type: "tool_execution_end", callId: `call-${n}`, result: `The text of file ${n}` }];
  const calls = Array.from({ length: count }, (_, n) => [...end(n - 1), ...start(n)]);
  const updates = chunks(calls, CALLS_PER_UPDATE).map((batch) => batch.flat());
  updates.push([...end(count - 1), ...tokensOf("prose", 40)]);
  return { runs: 1, updates, pauseMs: WRITTEN_MS };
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
