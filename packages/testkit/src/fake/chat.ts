import type { User } from "@underway/core";
import type { Enclosures, SeenMessage, SeenPress, TestChat } from "../conformance/driver.ts";

/** What a bot's message shows, once the platform has read its markup. */
export interface Content extends Partial<Pick<SeenMessage, "spans" | "cards" | "pings" | "files">> {
  readonly text: string;
  readonly buttons?: readonly { readonly label: string; readonly data: string }[];
}

/** Which screen something happens on. */
export interface Where {
  readonly chat: string;
  readonly thread?: string;
  readonly isGroup: boolean;
}

/** Something that a person did, for the bot to be told of. */
export type FakeEvent = Where & { readonly id: string; readonly from: User } & (
    | ({ readonly type: "message"; readonly text: string; readonly mention: boolean } & Enclosures)
    | { readonly type: "press"; readonly messageId: string; readonly data: string }
  );

/** What the chats of one platform share. */
export interface Surroundings {
  nextId(): string;
  chatAt(where: Where): FakeChat;
  announce(event: FakeEvent): void;
  /** Starts waiting for the press with this id to be acknowledged. */
  track(id: string): SeenPress;
}

type Shown = Required<Content> & { readonly id: string };

/** One screen of a `FakePlatform`. Its server calls `post`, `edit` and `remove` for the bot. */
export class FakeChat implements TestChat {
  readonly #where: Where;
  readonly #around: Surroundings;
  readonly #messages = new Map<string, Shown>();
  readonly #history: Shown[] = [];
  #latest: FakeEvent | undefined;

  constructor(where: Where, around: Surroundings) {
    this.#where = where;
    this.#around = around;
  }

  /** Returns the new message's id. */
  post(content: Content): string {
    const id = this.#around.nextId();
    this.#show(id, content);
    return id;
  }

  /** Says whether the message was here. */
  edit(id: string, content: Content): boolean {
    if (!this.#messages.has(id)) return false;
    this.#show(id, content);
    return true;
  }

  /** Says whether the message was here. */
  remove(id: string): boolean {
    return this.#messages.delete(id);
  }

  thread(id = this.#around.nextId()): FakeChat {
    return this.#around.chatAt({ ...this.#where, thread: id });
  }

  say(
    text: string,
    { mention, ...options }: { from: User; mention?: true } & Enclosures,
  ): { id: string } {
    const id = this.#around.nextId();
    this.#latest = {
      ...this.#where,
      ...options,
      type: "message",
      id,
      text,
      mention: mention ?? false,
    };
    this.#around.announce(this.#latest);
    return { id };
  }

  /** Announces the latest message again. */
  redeliver(): void {
    if (!this.#latest) throw new Error("Nobody has written in this chat yet.");
    this.#around.announce(this.#latest);
  }

  press(label: string, { from }: { from: User }): SeenPress {
    for (const { id: messageId, buttons } of this.botMessages().reverse()) {
      const data = buttons.find((button) => button.label === label)?.data;
      if (data === undefined) continue;
      const id = this.#around.nextId();
      const press = this.#around.track(id);
      this.#around.announce({ ...this.#where, type: "press", id, from, messageId, data });
      return press;
    }
    throw new Error(`No button "${label}" is on screen.`);
  }

  deleteMessage(id: string): void {
    if (!this.remove(id)) throw new Error(`The bot has no message ${id} in this chat.`);
  }

  botMessages(): Shown[] {
    return [...this.#messages.values()];
  }

  history(): Shown[] {
    return [...this.#history];
  }

  #show(
    id: string,
    { text, spans = [], cards = [], buttons = [], pings = [], files = [] }: Content,
  ): void {
    const message = { id, text, spans, cards, buttons, pings, files };
    this.#messages.set(id, message);
    this.#history.push(message);
  }
}
