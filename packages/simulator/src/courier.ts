import { request } from "node:http";
import { setTimeout as realSleep } from "node:timers/promises";
import { text } from "node:stream/consumers";
import { Changes } from "./changes.ts";

/** One request that a platform made to a bot's webhook. */
export interface WebhookPost {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** 0 if there was no answer in time. */
  readonly status: number;
  readonly answer: string;
}

/** A simulator posts nowhere else. */
export function isLoopback(url: string): boolean {
  const { protocol, hostname } = URL.canParse(url) ? new URL(url) : { protocol: "", hostname: "" };
  return protocol === "http:" && ["127.0.0.1", "localhost"].includes(hostname);
}

export function isTaken({ status }: WebhookPost): boolean {
  return status >= 200 && status < 300;
}

/** Makes a platform's requests to webhooks, and keeps a record of them. */
export class Courier {
  readonly posts: WebhookPost[] = [];
  readonly changes = new Changes();
  /** How many of the next answers go missing. */
  answersToLose = 0;
  readonly sleep: (ms: number) => Promise<void>;
  readonly #flights = new Set<AbortController>();
  #closed = false;

  constructor(sleep = (ms: number): Promise<void> => realSleep(ms, undefined, { ref: false })) {
    this.sleep = sleep;
  }

  get busy(): boolean {
    return this.#flights.size > 0;
  }

  /** Whatever `onEnd` posts at once is under way before the courier is seen to be idle. */
  post(
    letter: Pick<WebhookPost, "url" | "headers" | "body">,
    deadlineMs: number,
    onEnd: (post: WebhookPost) => void,
  ): void {
    if (this.#closed) return;
    const flight = new AbortController();
    this.#flights.add(flight);
    // Real time: a virtual clock could leap past an answer that is on its way.
    const deadline = setTimeout(() => flight.abort(), deadlineMs).unref();
    void send(letter, flight.signal).then((reply) => {
      clearTimeout(deadline);
      const isLost = reply.status !== 0 && this.answersToLose-- > 0;
      const post = { ...letter, ...(isLost ? SILENCE : reply) };
      this.posts.push(post);
      onEnd(post);
      this.#flights.delete(flight);
      this.changes.announce();
    });
  }

  close(): void {
    this.#closed = true;
    for (const flight of this.#flights) flight.abort();
  }
}

type Reply = Pick<WebhookPost, "status" | "answer">;

const SILENCE: Reply = { status: 0, answer: "" };

function send(
  { url, headers, body }: Pick<WebhookPost, "url" | "headers" | "body">,
  signal: AbortSignal,
): Promise<Reply> {
  return new Promise((resolve) => {
    const fail = (): void => resolve(SILENCE);
    request(url, { method: "POST", headers, signal, agent: false }, (response) => {
      text(response).then((answer) => resolve({ status: response.statusCode ?? 0, answer }), fail);
    })
      .on("error", fail)
      .end(body);
  });
}
