import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import {
  AccountError,
  type Connection,
  type Intake,
  type Webhook,
} from "@underway/delivery/channel";

/** Serves a channel's webhook on 127.0.0.1, as the host would. */
export class WebhookServer {
  readonly #server = createServer((request, response) => this.#handle(request, response));
  readonly #now: () => number;
  readonly #taken = new Set<string>();
  #handle = (_: IncomingMessage, response: ServerResponse): void =>
    void response.writeHead(503).end();

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Resolves to the URL that the platform is to post to. */
  async open(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/webhook`;
  }

  /** Passes what the webhook accepts to intake, once and in order. */
  serve(webhook: Webhook, connection: Connection, intake: Intake): void {
    assert.ok("decode" in connection, "The channel has a webhook, and its connection no decode");
    let queue = Promise.resolve();
    const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
      const headers = new Headers(Object.entries(request.headers).map(([k, v]) => [k, String(v)]));
      const body = await buffer(request);
      const verdict = await webhook.verify({ headers, body, receivedAt: this.#now() });
      if (verdict.type === "refuse") return void response.writeHead(verdict.status).end();
      const isRepeat = verdict.type === "accept" && this.#taken.has(verdict.id);
      if (isRepeat && !verdict.mayRepeat) return void response.writeHead(409).end();
      response.writeHead(200, { "content-type": verdict.contentType ?? "text/plain" });
      response.end(verdict.body);
      if (verdict.type !== "accept" || isRepeat) return;
      this.#taken.add(verdict.id);
      // As it would come back from a store.
      const inbound = await connection.decode?.(JSON.parse(JSON.stringify(verdict.payload)));
      if (inbound) await intake.receive(inbound);
    };
    this.#handle = (request, response) => {
      queue = queue
        .then(() => answer(request, response))
        .catch((cause: unknown) => {
          response.destroy();
          intake.fail(new AccountError(`The webhook threw ${String(cause)}`, { cause }));
        });
    };
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }
}
