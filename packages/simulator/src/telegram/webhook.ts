import { type Courier, isTaken } from "../courier.ts";

const ANSWER_DEADLINE_MS = 60_000;
/** Telegram publishes no schedule. The last wait is repeated until the update lapses. */
const RETRY_WAITS_MS = [1000, 2000, 4000, 8000] as const;

/** Posts one bot's updates until each is answered with 2xx: in order within a chat, and no more. */
export class Webhook {
  lastError: string | undefined;
  readonly #url: string;
  readonly #headers: Record<string, string> = { "content-type": "application/json" };
  readonly #courier: Courier;
  readonly #queue: WebhookQueue;
  /** The lines whose first update is on its way, or is waiting for its next attempt. */
  readonly #busy = new Set<unknown>();
  #stopped = false;

  constructor(url: string, secret: string | undefined, courier: Courier, queue: WebhookQueue) {
    this.#url = url;
    this.#courier = courier;
    this.#queue = queue;
    if (secret) this.#headers["x-telegram-bot-api-secret-token"] = secret;
  }

  flush(failures = 0): void {
    for (const update of this.#stopped ? [] : this.#queue.waiting()) {
      if (!this.#busy.has(lineOf(update))) this.#post(update, failures);
    }
  }

  stop(): void {
    this.#stopped = true;
  }

  #post(update: Update, failures: number): void {
    const line = lineOf(update);
    const body = JSON.stringify({ update_id: update.id, [update.kind]: update.payload });
    const next = (failed: number): void => {
      this.#busy.delete(line);
      this.flush(failed);
    };
    this.#busy.add(line);
    const letter = { url: this.#url, headers: this.#headers, body };
    this.#courier.post(letter, ANSWER_DEADLINE_MS, (post) => {
      if (isTaken(post)) {
        this.#queue.confirm(update);
        return next(0);
      }
      this.lastError = post.status
        ? `Wrong response from the webhook: ${post.status}`
        : "Connection refused";
      const waitMs = RETRY_WAITS_MS[failures] ?? RETRY_WAITS_MS[3];
      void this.#courier.sleep(waitMs).then(() => next(failures + 1));
    });
  }
}

/** What a webhook reads of a queued update. */
interface Update {
  readonly id: number;
  readonly kind: string;
  readonly payload: object;
}

interface WebhookQueue {
  waiting(): readonly Update[];
  confirm(update: Update): void;
}

function lineOf({ id, payload }: Update): unknown {
  return "chat" in payload ? JSON.stringify(payload.chat) : id;
}
