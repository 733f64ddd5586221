import { expect, vi } from "vitest";
import type { Chat, ChatMessage, SayOptions } from "../../packages/simulator/src/index.ts";

export const ANN = { id: "1001", name: "Ann" };

export function eventually<Result>(check: () => Result): Promise<Result> {
  return vi.waitFor(check, { timeout: 90_000 });
}

function textOf({ text, cards }: ChatMessage): string {
  return [text, ...cards.map((card) => card.text)].filter(Boolean).join("\n");
}

function labelsOf({ buttons }: ChatMessage): string[] {
  return buttons.map(({ label }) => label);
}

/** Ann, reading one chat or thread and pressing its buttons. */
export class Reader {
  /** The label of each button that she has pressed. */
  readonly presses: string[] = [];
  readonly #chat: Chat;

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  /** All that the bot's messages say now. */
  get text(): string {
    return this.messages.join("\n");
  }

  /** What each of the bot's messages says now. */
  get messages(): string[] {
    return this.#chat.botMessages().map(textOf);
  }

  /** The labels of all buttons on screen. */
  get buttons(): string[] {
    return this.#chat.botMessages().flatMap(labelsOf);
  }

  say(text: string, files: SayOptions["files"] = []): void {
    this.#chat.say(text, { from: ANN, mention: true, files });
  }

  /** Waits for a button, and presses it. */
  async press(label: string, messageId?: string): Promise<void> {
    messageId ??= (await this.#messageWith(label)).id;
    this.#chat.press(label, { from: ANN, messageId });
    this.presses.push(label);
  }

  /** Waits for an open approval, and gives its text. */
  async approval(): Promise<string> {
    return textOf(await this.#messageWith("Approve"));
  }

  /** Waits for an open approval, and denies it by replying with words for the agent. */
  async replyToApproval(text: string): Promise<void> {
    const { id } = await this.#messageWith("Approve");
    this.#chat.say(text, { from: ANN, replyTo: id });
  }

  /** Presses `label` on the open approval, and confirms if asked to. Resolves once it is settled. */
  async approve(label = "Approve"): Promise<void> {
    const { id } = await this.#messageWith("Approve");
    const current = (): string[] =>
      this.#chat
        .botMessages()
        .filter((message) => message.id === id)
        .flatMap(labelsOf);
    const press = async (button: string): Promise<void> => {
      await this.press(button, id);
      await eventually(() => expect(current()).not.toContain(button));
    };
    await press(label);
    const confirmation = current().find((button) => button.startsWith("Yes"));
    if (confirmation) await press(confirmation);
  }

  #messageWith(label: string): Promise<ChatMessage> {
    return eventually(() => {
      const found = this.#chat.botMessages().find((it) => labelsOf(it).includes(label));
      if (found) return found;
      throw new Error(`No button says "${label}". The chat reads:\n${this.text}`);
    });
  }
}
