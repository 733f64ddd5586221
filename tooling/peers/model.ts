import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ToolCall {
  readonly name: string;
  /** Text for a tool that takes no JSON. */
  readonly args: object | string;
}

/** What an agent sent to the model, whichever API carried it. */
interface Prompt {
  /** The name of the model that it asked for. */
  readonly model: string;
  /** All the text of the user's messages. */
  readonly userText: string;
  /** The result of each tool call so far, oldest first. */
  readonly toolResults: readonly string[];
  /** False for an agent's side requests, such as for a title. */
  readonly offersTools: boolean;
}

export interface Reply {
  readonly text?: string;
  readonly call?: ToolCall & { readonly id: string };
  /** Send the text, and then keep the response open until the agent hangs up. */
  readonly hangs?: boolean;
  /** Refuse the request with this message, and HTTP status 400. */
  readonly error?: string;
}

/** The wire format of one provider's streaming API. Each lives in `apis/`. */
export interface ModelApi {
  readonly path: RegExp;
  read(body: unknown, path: string): Prompt;
  /** The server-sent events of a reply: those that carry it, and those that end the response. */
  write(reply: Reply): { content: string[]; ending: string[] };
}

export interface Model {
  readonly url: string;
  /** The prompts that the script has answered. */
  readonly prompts: readonly Prompt[];
  /** How many responses are being kept open. */
  readonly hanging: number;
  /** Requests that could not be answered. A sound test leaves it empty. */
  readonly errors: readonly string[];
}

export type Script = (prompt: Prompt) => Reply;

/** Serves a scripted model on loopback until the test ends. */
export async function startModel(api: ModelApi, script: Script): Promise<Model> {
  const model = { url: "", prompts: [] as Prompt[], hanging: 0, errors: [] as string[] };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = "" } = request;
    if (!api.path.test(path)) throw new Error("There is no such route.");
    const prompt = api.read(await json(request), path);
    if (prompt.offersTools) model.prompts.push(prompt);
    const reply: Reply = prompt.offersTools ? script(prompt) : { text: "A bug in the cart" };
    if (reply.error) {
      const body = JSON.stringify({ error: { message: reply.error } });
      return void response.writeHead(400, { "content-type": "application/json" }).end(body);
    }
    const { content, ending } = api.write(reply);
    response.writeHead(200, { "content-type": "text/event-stream" }).write(content.join(""));
    if (!reply.hangs) return void response.end(ending.join(""));
    model.hanging += 1;
    response.once("close", () => (model.hanging -= 1));
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      model.errors.push(`${request.method} ${request.url}: ${String(error)}`);
      response.writeHead(400).end(String(error));
    });
  });
  // Codex tries a WebSocket first, and this answer makes it turn to HTTP at once.
  server.on("upgrade", (_, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return model;
}
