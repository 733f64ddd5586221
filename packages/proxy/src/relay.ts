import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { proxyFor } from "./choice.ts";
import { tunnelsThrough } from "./tunnel.ts";

const HANDSHAKE_HEADER = /^(sec-websocket-|user-agent$)/;

/**
 * Takes a WebSocket through a proxy for an SDK that can be given a URL but no agent. The SDK
 * connects to a port on loopback, and its bytes are passed on unread. The port serves only URLs
 * that this relay made, and is opened only once a proxy applies.
 */
export class SocketRelay {
  readonly #configured: string | undefined;
  readonly #onError: (error: Error) => void;
  readonly #key = randomUUID();
  readonly #closing = new AbortController();
  #listening: Promise<void> | undefined;
  #root: string | undefined;

  /** `onError` hears why a socket could not be opened. The SDK sees only a dropped connection. */
  constructor(configured: string | undefined, onError: (error: Error) => void) {
    this.#configured = configured;
    this.#onError = onError;
  }

  /** The URL to give the SDK in place of `url`, which is the same if no proxy applies. */
  async open(url: string): Promise<string> {
    if (this.#closing.signal.aborted || !proxyFor(url, this.#configured)) return url;
    await (this.#listening ??= this.#listen());
    return this.urlFor(url);
  }

  /** As `open`, for a further URL of a relay that is open. The SDK may add a query to it. */
  urlFor(url: string): string {
    const root = this.#root;
    if (!root || url.startsWith(root) || !proxyFor(url, this.#configured)) return url;
    return root + Buffer.from(url).toString("base64url");
  }

  /** Takes no more sockets. Those that are open last until either side closes them. */
  close(): void {
    this.#closing.abort();
  }

  async #listen(): Promise<void> {
    const server = createServer((_, response) => response.writeHead(404).end());
    server.on("upgrade", (request: IncomingMessage, socket: Duplex) => {
      socket.on("error", () => {});
      this.#forward(request, socket).catch((error: Error) => {
        if (!this.#closing.signal.aborted) this.#onError(error);
        socket.destroy();
      });
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    this.#root = `ws://127.0.0.1:${(server.address() as AddressInfo).port}/${this.#key}/`;
    if (this.#closing.signal.aborted) server.close();
    else this.#closing.signal.addEventListener("abort", () => server.close());
  }

  async #forward({ url = "", headers }: IncomingMessage, near: Duplex): Promise<void> {
    const [, key, encoded = "", query] = /^\/([^/]+)\/([\w-]+)(\?.*)?$/.exec(url) ?? [];
    if (key !== this.#key) return void near.destroy();
    const target = new URL(Buffer.from(encoded, "base64url").toString().replace(/^ws/, "http"));
    const proxy = proxyFor(target, this.#configured);
    if (!proxy) return void near.destroy();

    const request = {
      origin: target.origin,
      path: target.pathname + (query ?? target.search),
      protocol: "websocket",
      headers: Object.fromEntries(
        Object.entries(headers).filter(([name]) => HANDSHAKE_HEADER.test(name)),
      ),
      signal: this.#closing.signal,
    };
    const { headers: answer, socket: far } = await (await tunnelsThrough(proxy)).upgrade(request);
    const lines = Object.entries(answer).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    near.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
    // A side that has stopped answering would otherwise stay half open.
    pipeline(near, far, () => far.destroy());
    pipeline(far, near, () => near.destroy());
  }
}
