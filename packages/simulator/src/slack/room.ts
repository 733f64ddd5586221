import type { User } from "../chat.ts";
import { Screen } from "../screen.ts";
import type { SlackSubscription } from "./app.ts";
import { Refusal } from "./errors.ts";
import type { Post } from "./post.ts";

/** What a thread's header says about the agent's work there. */
export interface SlackSession {
  readonly status: "processing" | "active" | "suspended" | "closed";
  readonly title?: string;
  /** The free text that `assistant.threads.setStatus` shows. */
  readonly text?: string;
}

/** A suggested prompt. Choosing it sends `message`. */
export interface SlackPrompt {
  readonly title: string;
  readonly message: string;
}

/** An event, and the subscription that carries it. */
export type Notice = readonly [SlackSubscription, object];

/** A channel or a direct chat. */
export class Room {
  readonly id: string;
  readonly type: "im" | "channel";
  /** Who acts when a test names nobody. */
  readonly owner: User;
  readonly posts = new Map<string, Post>();
  readonly ephemerals: { readonly userId: string; readonly post: Post }[] = [];
  /** The error that every call here gets, while the app is shut out. */
  barred: string | undefined;
  /** The events behind the last thing that a person did. */
  latest: readonly Notice[] = [];
  prompts: readonly SlackPrompt[] = [];
  readonly #screens = new Map<string | undefined, Screen>();
  readonly #sessions = new Map<string, { shown: SlackSession; until: number }>();
  readonly #now: () => number;

  constructor({ id, type, owner }: Pick<Room, "id" | "type" | "owner">, now: () => number) {
    this.id = id;
    this.type = type;
    this.owner = owner;
    this.#now = now;
  }

  screen(threadTs: string | undefined): Screen {
    const screen = this.#screens.get(threadTs) ?? new Screen(this.#now);
    this.#screens.set(threadTs, screen);
    return screen;
  }

  /** Refuses anything but a thread's root. A deleted root lives on while it has replies. */
  checkThread(ts: string, code = "invalid_thread_ts"): void {
    const root = this.posts.get(ts);
    if (root?.threadTs) throw new Refusal("invalid_thread_ts");
    if (!root && this.screen(ts).messages().length === 0) throw new Refusal(code);
  }

  session(threadTs: string): SlackSession | undefined {
    const session = this.#sessions.get(threadTs);
    if (!session || session.until > this.#now()) return session?.shown;
    return { status: "active", title: session.shown.title };
  }

  /** Sets a status that lapses to `active` after `lifeMs`. The title stays. */
  setStatus(threadTs: string, shown: Omit<SlackSession, "title">, lifeMs: number): void {
    const title = this.session(threadTs)?.title;
    this.#sessions.set(threadTs, { shown: { ...shown, title }, until: this.#now() + lifeMs });
  }

  setTitle(threadTs: string, title: string): void {
    const { shown = { status: "active" }, until = Infinity } = this.#sessions.get(threadTs) ?? {};
    this.#sessions.set(threadTs, { shown: { ...shown, title }, until });
  }
}
