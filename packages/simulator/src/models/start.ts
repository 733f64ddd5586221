import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type {
  Contents,
  Fields,
  ModelError,
  ModelPrompt,
  ModelReply,
  Step,
  Turn,
} from "./exchange.ts";
import type { ModelProfile } from "./profiles/profile.ts";

const CHARS_PER_TOKEN = 4;
const TOKENS_PER_FILE = 1000;

/** Says what the model does with a request that broke no rule. `index` counts those from 0. */
export type ModelScript = (prompt: ModelPrompt, index: number) => ModelReply | Promise<ModelReply>;

export interface ModelServerOptions {
  /** A longer prompt is refused. A token is 4 characters, and a file is 1,000 tokens. */
  readonly contextTokens?: number;
}

export interface ModelServer {
  readonly url: string;
  /** What a client is given: `url` and the service's own path. */
  readonly baseUrl: string;
  /** The requests that reached the script. */
  readonly prompts: readonly ModelPrompt[];
  /** The message of each refusal that the script did not ask for. */
  readonly refused: readonly string[];
  /** How many responses are being kept open. */
  readonly hanging: number;
  close(): Promise<void>;
}

/** Serves a scripted model on 127.0.0.1, which refuses what the service of `profile` would. */
export async function startModelServer(
  profile: ModelProfile,
  script: ModelScript,
  { contextTokens = Infinity }: ModelServerOptions = {},
): Promise<ModelServer> {
  const { api, basePath = "/v1", callId = (count) => `call_${count}` } = profile;
  const seen = { prompts: [] as ModelPrompt[], refused: [] as string[], hanging: 0 };
  const steps: Step[] = [];
  let callCount = 0;

  function stepOf({ calls: [first] = [] }: Turn): Step | undefined {
    return first && steps.findLast(({ calls }) => calls[0]?.id === first.id);
  }

  function refusalOf(prompt: ModelPrompt): ModelError | undefined {
    for (const { check, status } of profile.rules) {
      const message = check(prompt, stepOf);
      if (message) return { status, message };
    }
    const tokens = tokensOf(prompt);
    if (tokens <= contextTokens) return undefined;
    return { status: 400, ...(profile.overflow ?? openAiOverflow)(tokens, contextTokens) };
  }

  function takeStep(prompt: ModelPrompt, reply: ModelReply): Step {
    const { reasoning, text = [], calls = [], finish } = reply;
    const pieces = [...(reasoning ? [{ reasoning }] : []), ...[text].flat()].filter(Boolean);
    const step = {
      prompt,
      pieces,
      reasoning: pieces.map((it) => (typeof it === "string" ? "" : it.reasoning)).join(""),
      calls: calls.map((call) => ({ ...call, id: call.id ?? callId(++callCount) })),
      finish,
      signature: btoa(`signature ${steps.length}`),
      inputTokens: tokensOf(prompt),
      outputTokens: pieces.length + calls.length,
    };
    steps.push(step);
    return step;
  }

  function fail(response: ServerResponse, error: ModelError): void {
    response
      .writeHead(error.status, { "content-type": "application/json", ...error.headers })
      .end(JSON.stringify(api.errorBody(error)));
  }

  function refuse(response: ServerResponse, error: ModelError): void {
    seen.refused.push(error.message);
    fail(response, error);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = "", headers } = request;
    const path = url.slice(basePath.length);
    if (!url.startsWith(basePath) || !api.path.test(path)) {
      return refuse(response, { status: 404, message: `There is no route ${url}` });
    }
    const body = (await json(request)) as Fields;
    const prompt = { ...summarized(api.read(body, path)), body, headers };
    const refusal = refusalOf(prompt);
    if (refusal) return refuse(response, refusal);

    const reply = await script(prompt, seen.prompts.push(prompt) - 1);
    if (reply.error && reply.text === undefined) return fail(response, reply.error);
    const { content, ending } = api.write(takeStep(prompt, reply));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(content.join(""), () => reply.isCut && response.socket?.end());
    if (reply.hangs) {
      seen.hanging += 1;
      response.once("close", () => (seen.hanging -= 1));
    } else if (!reply.isCut) {
      response.end(reply.error ? api.errorEvent(reply.error) : ending.join(""));
    }
  }

  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    answer(request, response).catch((error: unknown) =>
      refuse(response, { status: 400, message: String(error) }),
    );
  });
  // Codex tries a WebSocket first, and this answer makes it turn to HTTP at once.
  server.on("upgrade", (_, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = (): Promise<void> =>
    new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  return Object.assign(seen, { url, baseUrl: url + basePath, close });
}

function summarized(contents: Contents): Omit<ModelPrompt, "body" | "headers"> {
  const textsOf = (role: Turn["role"]): string[] =>
    contents.turns.filter((turn) => turn.role === role).map(({ text }) => text);
  return { ...contents, userText: textsOf("user").join("\n"), toolResults: textsOf("tool") };
}

function tokensOf({ system, tools, turns }: Contents): number {
  const words = turns.map(({ text, reasoning, calls }) => [text, reasoning, calls]);
  const chars = JSON.stringify([system, tools, words]).length;
  const files = turns.flatMap((turn) => turn.files ?? []);
  return Math.ceil(chars / CHARS_PER_TOKEN) + files.length * TOKENS_PER_FILE;
}

function openAiOverflow(tokens: number, limit: number): { message: string; code: string } {
  return {
    message: `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens.`,
    code: "context_length_exceeded",
  };
}
