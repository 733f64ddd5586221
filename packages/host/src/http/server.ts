import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Logger } from "@underway/core";
import type { HttpAddress } from "../config/types.ts";
import type { HttpReply, Route } from "./route.ts";

/** Several times the largest event of any platform, since files come by reference. */
const MAX_BODY_BYTES = 1024 * 1024;
const MAX_CONNECTIONS = 1024;
const HEADERS_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 30_000;
/** Above the minute for which proxies keep a connection, so that none is closed as it is reused. */
const KEEP_ALIVE_MS = 65_000;
/** How long the requests at work may take once the server closes. */
const CLOSE_GRACE_MS = 2000;

const TOO_LARGE: HttpReply = { status: 413, body: `The limit is ${MAX_BODY_BYTES} bytes` };

const LISTEN_FAULTS: Readonly<Record<string, string>> = {
  EADDRINUSE: "the port is in use. Stop the program that has it, or choose another port",
  EACCES: "this user may not open that port. Choose one above 1023",
  EADDRNOTAVAIL: "this machine has no such address",
  ENOTFOUND: "this machine has no such name",
};

/** A server that is listening. */
export interface HttpServer {
  /** Such as `http://127.0.0.1:8787`. */
  readonly url: string;
  /** Answers the requests at work, and frees the port. Safe to repeat. */
  close(): Promise<void>;
}

/** Serves `routes`, or whichever it gives at each request. Rejects with the reason if the address cannot be opened. */
export async function startHttp(
  { host, port }: HttpAddress,
  routes: readonly Route[] | (() => readonly Route[]),
  logger: Logger,
): Promise<HttpServer> {
  let closed: Promise<void> | undefined;
  const limits = {
    headersTimeout: HEADERS_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: 1000,
  };
  const server = createServer(limits, (request, response) => {
    void answer(request, typeof routes === "function" ? routes() : routes)
      .catch((error: unknown): HttpReply => {
        if (request.complete) logger.error({ error }, "An HTTP request could not be answered");
        return { status: 500 };
      })
      .then((reply) => send(response, reply, closed !== undefined));
  });
  server.maxConnections = MAX_CONNECTIONS;

  const name = host.includes(":") ? `[${host}]` : host;
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    const reason = LISTEN_FAULTS[cause.code ?? ""] ?? cause.message;
    throw new Error(`Cannot listen on ${name}:${port}: ${reason}.`, { cause });
  });
  server.on("error", (error) => logger.error({ error }, "The HTTP server met an error"));

  async function close(): Promise<void> {
    const cutOff = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
    await new Promise((resolve) => server.close(resolve));
    clearTimeout(cutOff);
  }
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    close: () => (closed ??= close()),
  };
}

async function answer(request: IncomingMessage, routes: readonly Route[]): Promise<HttpReply> {
  const [path] = (request.url ?? "").split("?");
  const method = request.method === "HEAD" ? "GET" : request.method;
  const atPath = routes.filter((route) => route.path === path);
  const route = atPath.find((each) => each.method === method);
  if (atPath.length === 0) return { status: 404 };
  if (!route) return { status: 405, headers: { allow: atPath.map((each) => each.method).join() } };

  const body = await readBody(request);
  if (!body) return TOO_LARGE;
  const headers = new Headers();
  for (const [name, value] of Object.entries(request.headers)) headers.set(name, String(value));
  return route.handle({ headers, body });
}

/**
 * Resolves to `undefined` as soon as the body is known to be too large. The rest is then thrown
 * away as it comes, because cutting the connection would keep the answer from its sender.
 */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return resolve(undefined);
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
      else resolve(undefined);
    });
    request.on("end", () => resolve(Buffer.concat(chunks))).on("error", reject);
  });
}

function send(response: ServerResponse, reply: HttpReply, isLast: boolean): void {
  response.writeHead(reply.status, {
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
    ...(isLast && { connection: "close" }),
    ...reply.headers,
  });
  response.end(reply.body);
}
