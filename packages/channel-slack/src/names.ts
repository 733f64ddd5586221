import { once } from "node:events";
import type { AgentRequest, Logger, User } from "@underway/core";
import { shorten } from "@underway/core/internal";
import { LRUCache } from "lru-cache";
import type { ClientFor } from "./client.ts";
import { classify } from "./errors.ts";

const MAX_NAMES = 5000;
const MAX_NAME_UNITS = 80;
/** For one request. Slack allows 100 a minute. */
const MAX_LOOKUPS = 25;
/** After this a name is still used, while it is looked up again. */
const FRESH_MS = 6 * 60 * 60_000;
/** How long nobody is looked up after Slack has refused or failed. */
const PAUSE_MS = 60_000;

/** A mention, as `decode` writes one that has no label. */
const MENTION = /(?<!\w)@([UW](?:[A-Z\d]{8,}|\d+))\b/g;

/** A request, a turn or a quoted message. */
interface Said {
  readonly text: string;
  readonly user?: User;
  readonly quoted?: readonly Said[];
}

/** The names of people, which Slack's messages give only as ids. */
export class Names {
  readonly #clientFor: ClientFor;
  readonly #logger: Logger;
  /** An empty name says that Slack has none to give. */
  readonly #known = new LRUCache<string, { name: string; at: number }>({ max: MAX_NAMES });
  readonly #pending = new Map<string, Promise<void>>();
  #pausedUntil = 0;

  constructor(clientFor: ClientFor, logger: Logger) {
    this.#clientFor = clientFor;
    this.#logger = logger;
  }

  /** For an app that lacks the scope. */
  disable(): void {
    this.#pausedUntil = Infinity;
  }

  /** Resolves once the name is known, or cannot be. It never rejects. */
  async learn(id: string): Promise<void> {
    const known = this.#known.get(id);
    const now = performance.now();
    if (now < this.#pausedUntil || (known && now - known.at < FRESH_MS)) return;
    const lookup = this.#pending.get(id) ?? this.#lookUp(id);
    this.#pending.set(id, lookup);
    if (!known) await lookup;
  }

  /** A request that involves nobody but its asker does not wait: their name serves the next one. */
  async addTo(request: AgentRequest, signal: AbortSignal): Promise<AgentRequest> {
    const messages = [...request.history, request]
      .flatMap((it) => [...(it.quoted ?? []), it])
      .toReversed();
    const authors = messages.flatMap(({ user }) => (user?.id && !user.name ? user.id : []));
    const mentioned = messages.flatMap(({ text }) =>
      Array.from(text.matchAll(MENTION), ([, id = ""]) => id),
    );
    const ids = [...new Set([...authors, ...mentioned])];
    const unknown = ids.filter((id) => !this.#known.has(id)).slice(0, MAX_LOOKUPS);
    const wanted = [...unknown, ...ids.filter((id) => this.#known.has(id)).slice(0, MAX_LOOKUPS)];
    const lookups = Promise.all(wanted.map((id) => this.learn(id)));
    if (ids.some((id) => id !== request.user?.id) || mentioned.length > 0)
      await Promise.race([lookups, once(signal, "abort")]);

    const { history, replyTo } = request;
    return {
      ...this.#named(request),
      history: history.map((turn) => this.#named(turn)),
      ...(replyTo && { replyTo: this.#named(replyTo) }),
    };
  }

  #named<Message extends Said>(message: Message): Message {
    const { text, user, quoted } = message;
    const nameOf = (id: string): string | undefined => this.#known.get(id)?.name;
    const name = user && (user.name || nameOf(user.id));
    return {
      ...message,
      text: text.replace(MENTION, (_, id: string) => `@${nameOf(id) || id}`),
      ...(name && { user: { ...user, name } }),
      ...(quoted && { quoted: quoted.map((it) => this.#named(it)) }),
    };
  }

  async #lookUp(id: string): Promise<void> {
    const remember = (name: string): unknown =>
      this.#known.set(id, { name, at: performance.now() });
    try {
      const { user } = await this.#clientFor().users.info({ user: id });
      const name = user?.profile?.display_name || user?.real_name || user?.name || "";
      remember(shorten(name.replace(/\s+/g, " ").trim(), MAX_NAME_UNITS));
    } catch (error) {
      const refusal = classify(error);
      const pauseMs = refusal.kind === "rate-limited" ? refusal.retryAfterMs : PAUSE_MS;
      // A refusal that comes without advice concerns this person alone.
      if (refusal.kind === "forbidden" && !refusal.advice) remember("");
      else this.#pausedUntil = performance.now() + pauseMs;
      this.#logger.debug({ user: id, error }, "A name could not be looked up");
    } finally {
      this.#pending.delete(id);
    }
  }
}
