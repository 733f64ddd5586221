import type { ChatMessage, Draft, Version } from "./chat.ts";

/** What the readers of one chat or thread see, and everything that bots ever showed them. */
export class Screen {
  readonly #messages = new Map<string, ChatMessage>();
  readonly #history: Version[] = [];
  readonly #typingUntil = new Map<string, number>();
  readonly #now: () => number;
  #draft: { readonly shown: Draft; readonly until: number } | undefined;

  constructor(now: () => number) {
    this.#now = now;
  }

  messages(): ChatMessage[] {
    return [...this.#messages.values()];
  }

  history(): Version[] {
    return [...this.#history];
  }

  typing(): boolean {
    return [...this.#typingUntil.values()].some((until) => until > this.#now());
  }

  draft(): Draft | undefined {
    return this.#draft && this.#draft.until > this.#now() ? this.#draft.shown : undefined;
  }

  /** Adds a message, or replaces the one with its id in place. */
  show(message: ChatMessage): void {
    this.#remember(this.#messages.has(message.id) ? "edit" : "send", message);
    this.#messages.set(message.id, message);
  }

  remove(id: string): void {
    const message = this.#messages.get(id);
    if (message) this.#remember("delete", message);
    this.#messages.delete(id);
  }

  /** Shows an author as typing for a while; 0 ends it. */
  showTyping(authorId: string, ms: number): void {
    this.#typingUntil.set(authorId, this.#now() + ms);
  }

  showDraft(message: ChatMessage, canStop: boolean, ms: number): void {
    const { id, text, spans, tables } = message;
    this.#remember("draft", message);
    this.#draft = {
      shown: { id, text, spans, ...(tables && { tables }), canStop },
      until: this.#now() + ms,
    };
  }

  /** Ends the draft, which may linger without its stop button. */
  endDraft(lingerMs = 0): void {
    const shown = this.draft();
    this.#draft = shown && { shown: { ...shown, canStop: false }, until: this.#now() + lingerMs };
  }

  #remember(change: Version["change"], message: ChatMessage): void {
    if (message.author.bot) this.#history.push({ ...message, change, at: this.#now() });
  }
}
