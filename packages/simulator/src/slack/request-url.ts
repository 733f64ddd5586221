import { createHmac, randomUUID } from "node:crypto";
import { type Courier, isLoopback, isTaken, type WebhookPost } from "../courier.ts";
import { ACK_DEADLINE_MS, RETRY_WAITS_MS } from "./limits.ts";

const JSON_BODY = { "content-type": "application/json" };
const FORM_BODY = { "content-type": "application/x-www-form-urlencoded" };

interface Sender {
  readonly courier: Courier;
  readonly signingSecret: string;
  readonly now: () => number;
}

/** An app's Request URL: signs each event and press, and retries the events that get no 2xx. */
export class RequestUrl {
  readonly #url: string;
  readonly #sender: Sender;

  constructor(url: string, sender: Sender) {
    if (!isLoopback(url)) throw new Error("The simulator posts only to http://127.0.0.1.");
    this.#url = url;
    this.#sender = sender;
  }

  /** Whether the app gives back a challenge, as it must before Slack saves the URL. */
  verify(): Promise<boolean> {
    const challenge = randomUUID();
    const body = JSON.stringify({ type: "url_verification", challenge });
    return new Promise((resolve) => {
      this.#post(body, JSON_BODY, (post) =>
        resolve(isTaken(post) && post.answer.includes(challenge)),
      );
    });
  }

  send(type: "events_api" | "interactive", payload: object, onAck?: () => void): void {
    const json = JSON.stringify(payload);
    if (type === "events_api") return this.#postEvent(json, 0, {});
    this.#post(new URLSearchParams({ payload: json }).toString(), FORM_BODY, (post) => {
      if (isTaken(post)) onAck?.();
    });
  }

  #postEvent(body: string, retries: number, headers: Record<string, string>): void {
    this.#post(body, { ...JSON_BODY, ...headers }, (post) => {
      const waitMs = RETRY_WAITS_MS[retries];
      if (isTaken(post) || waitMs === undefined) return;
      const again = (): void =>
        this.#postEvent(body, retries + 1, {
          "x-slack-retry-num": String(retries + 1),
          "x-slack-retry-reason": post.status ? "http_error" : "http_timeout",
        });
      if (waitMs === 0) again();
      else void this.#sender.courier.sleep(waitMs).then(again);
    });
  }

  #post(body: string, more: Record<string, string>, onEnd: (post: WebhookPost) => void): void {
    const { courier, signingSecret, now } = this.#sender;
    const time = String(Math.floor(now() / 1000));
    const digest = createHmac("sha256", signingSecret).update(`v0:${time}:${body}`).digest("hex");
    const signed = { "x-slack-request-timestamp": time, "x-slack-signature": `v0=${digest}` };
    courier.post({ url: this.#url, headers: { ...more, ...signed }, body }, ACK_DEADLINE_MS, onEnd);
  }
}
