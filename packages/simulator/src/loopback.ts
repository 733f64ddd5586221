import { once } from "node:events";
import { createServer } from "node:http";
import type { IncomingHttpHeaders, IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import type { WebSocket } from "ws";

const HOST = "127.0.0.1";

/** Above the largest upload that any simulated platform takes. */
const MAX_BODY_BYTES = 64 * 1024 * 1024;

/** A request whose body has been read. */
export interface Incoming {
  readonly verb: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
  /** Aborts when the connection is gone. */
  readonly signal: AbortSignal;
}

export interface Reply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Uint8Array;
  /** For the call log: why the call was refused. */
  readonly error?: string;
}

/** A reply, or a connection reset in its place. */
export type Outcome = Reply | "reset";

export interface Loopback {
  readonly url: string;
  readonly server: Server;
  close(): Promise<void>;
}

type Handler = (request: Incoming) => Promise<Outcome>;

/** Takes over a WebSocket that has just opened. */
type Acceptor = (socket: WebSocket, url: URL) => void;

/** Serves HTTP on 127.0.0.1 only and, given `accept`, WebSockets on the same port. */
export async function listen(port: number, handle: Handler, accept?: Acceptor): Promise<Loopback> {
  // Idle sockets stay open: timing one out as the client reuses it would be a fault nobody asked for.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, (request, response) => {
    serve(request, response, handle).catch((error: unknown) => {
      response.writeHead(500).end(`The simulator failed: ${String(error)}`);
    });
  });
  const sockets = accept && acceptUpgrades(server, accept);
  await once(server.listen(port, HOST), "listening");
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    server,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
        for (const socket of sockets?.clients ?? []) socket.terminate();
      }),
  };
}

function acceptUpgrades(server: Server, accept: Acceptor): WebSocketServer {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_BODY_BYTES });
  server.on("upgrade", (request, stream, head) => {
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // A malformed frame ends its own socket, not the process.
      socket.on("error", () => socket.terminate());
      accept(socket, urlOf(request));
    });
  });
  return sockets;
}

function urlOf(request: IncomingMessage): URL {
  return new URL(`http://${HOST}${request.url ?? "/"}`);
}

async function serve(
  request: IncomingMessage,
  response: ServerResponse,
  handle: Handler,
): Promise<void> {
  const gone = new AbortController();
  response.once("close", () => {
    if (!response.writableEnded) gone.abort();
  });
  const body = await readBody(request);
  if (body === undefined) {
    response.writeHead(413).end("Request Entity Too Large");
    return;
  }
  const outcome = await handle({
    verb: request.method ?? "GET",
    url: urlOf(request),
    headers: request.headers,
    body,
    signal: gone.signal,
  });
  if (gone.signal.aborted) return;
  if (outcome === "reset") request.socket.resetAndDestroy();
  else response.writeHead(outcome.status, outcome.headers).end(outcome.body);
}

/** Drains an oversized body too, so that its sender gets to read the refusal. */
async function readBody(request: AsyncIterable<Buffer>): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  return bytes <= MAX_BODY_BYTES ? Buffer.concat(chunks) : undefined;
}
