import { Changes } from "../changes.ts";
import type { Courier } from "../courier.ts";
import { conflict } from "./errors.ts";
import type { Refusal } from "./errors.ts";
import {
  MAX_POLL_SECONDS,
  MAX_POLL_UPDATES,
  PRESS_UPDATE_LIFE_MS,
  UPDATE_LIFE_MS,
} from "./limits.ts";
import type { Params } from "./params.ts";
import { Webhook } from "./webhook.ts";

/** In Telegram's server, a poll that repeats the last offset this soon gets at most one update. */
const REPEATED_POLL_MS = 500;

export type UpdateKind =
  | "message"
  | "edited_message"
  | "callback_query"
  | "stopped_message_generation"
  | "my_chat_member";

export interface Queued {
  readonly id: number;
  readonly kind: UpdateKind;
  readonly payload: object;
  readonly expiresAt: number;
}

/** One bot's updates, and the poll that is waiting for them. */
export class Updates {
  /** Announces changes to `listening` and `pending`. */
  readonly changes = new Changes();
  /** Whether the bot is polling; undefined until it first does. */
  listening: boolean | undefined;
  webhookUrl = "";
  /** Absent for a webhook that is never called. */
  webhook: Webhook | undefined;
  allowed: readonly unknown[] = [];
  readonly #now: () => number;
  #queue: Queued[] = [];
  #nextId = 1;
  #lastPoll: { readonly offset: number; readonly at: number } | undefined;
  #endPoll: ((refusal?: Refusal) => void) | undefined;

  constructor(now: () => number) {
    this.#now = now;
  }

  get pending(): number {
    return this.#live().length;
  }

  /** A kind that the bot has not asked for is lost for good, as on Telegram. */
  push(kind: UpdateKind, payload: object): void {
    if (this.allowed.length > 0 && !this.allowed.includes(kind)) return;
    const lifeMs = kind === "callback_query" ? PRESS_UPDATE_LIFE_MS : UPDATE_LIFE_MS;
    this.#queue.push({ id: this.#nextId++, kind, payload, expiresAt: this.#now() + lifeMs });
    this.#endPoll?.();
    this.webhook?.flush();
  }

  /** An empty URL removes the webhook. Without `delivery`, it only blocks polling. */
  setWebhook(url: string, delivery?: { courier: Courier; secret: string | undefined }): void {
    this.webhook?.stop();
    this.webhookUrl = url;
    this.webhook =
      delivery &&
      new Webhook(url, delivery.secret, delivery.courier, {
        waiting: () => this.#live(),
        confirm: (update) => void (this.#queue = this.#queue.filter((each) => each !== update)),
      });
    this.webhook?.flush();
    if (url) this.interrupt(conflict("terminated by setWebhook request"));
  }

  drop(): void {
    this.#queue = [];
    this.changes.announce();
  }

  setListening(listening: boolean): void {
    this.listening = listening;
    this.changes.announce();
  }

  /** Ends the waiting poll, with an error if one is given. */
  interrupt(refusal?: Refusal): void {
    this.#endPoll?.(refusal);
    this.setListening(false);
  }

  async poll(params: Params, signal: AbortSignal): Promise<object[]> {
    if (this.webhookUrl) {
      throw conflict(
        "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
      );
    }
    const offset = params.integer("offset") ?? 0;
    const limit = clamp(params.integer("limit") ?? MAX_POLL_UPDATES, 1, MAX_POLL_UPDATES);
    const seconds = clamp(params.integer("timeout") ?? 0, 0, MAX_POLL_SECONDS);
    const at = this.#now();
    const isRepeat = this.#lastPoll?.offset === offset && at < this.#lastPoll.at + REPEATED_POLL_MS;
    this.#lastPoll = { offset, at };
    this.allowed = params.list("allowed_updates") ?? this.allowed;
    this.#endPoll?.(
      conflict(
        "terminated by other getUpdates request; make sure that only one bot instance is running",
      ),
    );
    this.#queue =
      offset < 0 ? this.#live().slice(offset) : this.#live().filter(({ id }) => id >= offset);
    // Asking for one update without waiting is how a bot confirms its last one and leaves.
    this.setListening(!signal.aborted && (seconds > 0 || limit > 1));
    if (this.#queue.length === 0 && seconds > 0 && !signal.aborted)
      await this.#wait(seconds, signal);
    return this.#queue
      .slice(0, isRepeat ? 1 : limit)
      .map(({ id, kind, payload }) => ({ update_id: id, [kind]: payload }));
  }

  #live(): Queued[] {
    return this.#queue.filter(({ expiresAt }) => expiresAt > this.#now());
  }

  #wait(seconds: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => this.interrupt();
      const timer = setTimeout(() => this.#endPoll?.(), seconds * 1000);
      signal.addEventListener("abort", leave);
      this.#endPoll = (refusal) => {
        this.#endPoll = undefined;
        clearTimeout(timer);
        signal.removeEventListener("abort", leave);
        if (refusal) reject(refusal);
        else resolve();
      };
    });
  }
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
