import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import type { Answer } from "./answer.ts";

const TOKEN_CHARS = 4;
const FIRST_TOKEN_MS = 400;
const QUESTION = /question-(\d+)/g;

/** An OpenAI-compatible server on 127.0.0.1 that streams prepared answers at a steady pace. */
export interface Model {
  readonly baseUrl: string;
  /** When each word of an answer was emitted, or `Infinity` if it has not been. */
  emittedAt(index: number): number[];
  close(): void;
}

/** What a person says to get the answer with this index. */
export function question(index: number): string {
  return `question-${index}`;
}

export async function startModel(
  answers: readonly Answer[],
  tokensPerSecond: number,
): Promise<Model> {
  const tokenTimes = answers.map((): number[] => []);
  const server = createServer((request, response) => {
    readText(request).then(
      (body) => {
        const index = Number([...body.matchAll(QUESTION)].at(-1)?.[1]);
        const [answer, times] = [answers[index], tokenTimes[index]];
        if (answer && times) stream(response, answer.text, 1000 / tokensPerSecond, times);
        else response.writeHead(400).end("The request holds no known question.");
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    emittedAt: (index) =>
      (answers[index]?.wordEnds ?? []).map(
        (end) => tokenTimes[index]?.[Math.ceil(end / TOKEN_CHARS) - 1] ?? Infinity,
      ),
    close: () => server.close().closeAllConnections(),
  };
}

/** Each token is due at a fixed time, so that late timers do not add up. */
function stream(response: ServerResponse, text: string, tokenMs: number, times: number[]): void {
  const firstAt = Date.now() + FIRST_TOKEN_MS;
  const count = Math.ceil(text.length / TOKEN_CHARS);
  let next = 0;
  const emitDue = (): void => {
    for (; next < count && firstAt + next * tokenMs <= Date.now(); next++) {
      times[next] ??= Date.now();
      response.write(chunk({ content: text.slice(next * TOKEN_CHARS, (next + 1) * TOKEN_CHARS) }));
    }
    if (next === count) response.end(`${chunk({}, "stop")}data: [DONE]\n\n`);
    else timer = setTimeout(emitDue, Math.max(1, firstAt + next * tokenMs - Date.now()));
  };
  let timer = setTimeout(emitDue, FIRST_TOKEN_MS);
  response.once("close", () => clearTimeout(timer));
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
}

function chunk(delta: { content?: string }, finishReason: string | null = null): string {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return `data: ${JSON.stringify({ object: "chat.completion.chunk", choices })}\n\n`;
}
