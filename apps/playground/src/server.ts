import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { UsageError } from "@underway/runtime";
import type { Asset } from "./assets.ts";
import { parseCommand } from "./commands.ts";
import { feed } from "./feed.ts";
import { checkCaller, LOOPBACK, readBody, SECURITY_HEADERS } from "./guard.ts";
import { IMAGE_TYPE } from "./pane.ts";
import { Refusal } from "./refusal.ts";
import type { Session } from "./session.ts";

const DEFAULT_PORT = 4747;
const MAX_COMMAND_BYTES = 64 * 1024;

export interface ServerOptions {
  readonly session: Session;
  readonly assets: ReadonlyMap<string, Asset>;
  /** By default the usual port, or any other if that is taken. */
  readonly port?: number;
  readonly logger: Logger;
}

export interface PageServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the page and its session on the loopback address. */
export async function startServer(options: ServerOptions): Promise<PageServer> {
  const { port, logger } = options;
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
    route(request, response, options).catch((error: unknown) => {
      const known = error instanceof Refusal;
      if (!known) logger.error({ error }, "A request from the page failed");
      if (response.headersSent) return void response.destroy();
      response.writeHead(known ? error.status : 500, {
        "Content-Type": "text/plain; charset=utf-8",
      });
      response.end(known ? error.message : "Something went wrong. The log says what.");
    });
  });
  const listen = (at: number): Promise<unknown> => once(server.listen(at, LOOPBACK), "listening");
  await listen(port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (port === undefined) return listen(0);
    const { message } = toFailure(error);
    throw new UsageError(`Port ${port} cannot be used (${message}). Choose another with --port.`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

async function route(
  request: IncomingMessage,
  response: ServerResponse,
  { session, assets }: ServerOptions,
): Promise<void> {
  checkCaller(request);
  const [path = "", search] = (request.url ?? "").split("?");
  const query = new URLSearchParams(search);
  const asset = request.method === "GET" ? assets.get(path) : undefined;
  if (asset) return void response.writeHead(200, { "Content-Type": asset.type }).end(asset.data);

  switch (`${request.method} ${path}`) {
    case "GET /snapshots":
      return feed(response, () => session.snapshot());
    case "GET /file":
      return sendFile(response, session, query);
    case "POST /command": {
      const body = await readBody(request, "application/json", MAX_COMMAND_BYTES);
      await session.obey(parseCommand(body.toString()));
      return void response.writeHead(204).end();
    }
    case "POST /recording": {
      const body = await readBody(request, "application/octet-stream", session.maxRecordingBytes);
      await session.play(body, query.get("name") ?? "The recording");
      return void response.writeHead(204).end();
    }
    default:
      throw new Refusal(404, "There is nothing here.");
  }
}

/** Always as a download: an agent's file must never become a page of this origin. */
function sendFile(response: ServerResponse, session: Session, query: URLSearchParams): void {
  const param = (name: string): string => query.get(name) ?? "";
  const file = session.file(param("platform"), param("message"), Number(param("index")));
  if (!file) throw new Refusal(404, "There is no such file.");
  const type = IMAGE_TYPE.test(file.mimeType) ? file.mimeType : "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Content-Disposition": "attachment" });
  response.end(file.data);
}
