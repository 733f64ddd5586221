import type { Chat, ChatMessage, User } from "@underway/simulator";
import type { Shown, Transcript } from "./evidence.ts";
import type { Platform } from "./platforms.ts";
import type { Random } from "./random.ts";
import { answerTo, type Script, writeScript } from "./script.ts";

/** Whether the store has taken a message, given the platform's ids for it. */
export type IsStored = (platform: Platform, chat: string, message: string) => boolean;

export const APPROVER: User = { id: "1", name: "Approver" };
/** How long the approver looks at a button that they have pressed, before they press it again. */
const PRESS_AGAIN_MS = 5000;

interface Said {
  readonly script: Script;
  readonly id: string;
  readonly saidAt: number;
  offeredAt: number;
  approvedAt?: number;
}

/** One person in a chat of their own, so that whatever the bot says there is about their requests. */
export class Conversation {
  readonly platform: Platform;
  readonly #person: User;
  readonly #isGroup: boolean;
  readonly #root: Chat;
  readonly #said: Said[] = [];
  readonly #deleted: ChatMessage[] = [];
  #thread: Chat | undefined;
  #pressedAt = Infinity;

  constructor(platform: Platform, number: number, isGroup: boolean) {
    this.platform = platform;
    this.#person = { id: String(100_000 + number), name: `Person ${number}` };
    this.#isGroup = isGroup;
    this.#root = isGroup ? platform.simulator.group() : platform.simulator.dm(this.#person);
  }

  ask(script: Script): void {
    const options = { from: this.#person, mention: this.#isGroup || undefined };
    const { id } = (this.#thread ?? this.#root).say(writeScript(script), options);
    if (this.#isGroup && this.platform.opensThreads) this.#thread ??= this.#root.thread(id);
    const said = { script, id, saidAt: Date.now(), offeredAt: Date.now() };
    this.#said.push(said);
    void this.platform.offered().then(() => (said.offeredAt = Date.now()));
  }

  /** When the bot first showed anything that `pattern` matches. */
  shownAt(pattern: RegExp): number | undefined {
    const versions = (this.#thread ?? this.#root).history();
    return versions.find(({ text, cards }) =>
      [text, ...cards.map((card) => card.text)].some((it) => it.search(pattern) >= 0),
    )?.at;
  }

  /** The ids of the scripts that were asked for. */
  get scripts(): number[] {
    return this.#said.map(({ script }) => script.id);
  }

  /** Whether every word of every answer is on screen. */
  get isAnswered(): boolean {
    const messages = (this.#thread ?? this.#root).botMessages();
    const text = messages.map((message) => message.text).join("\n");
    return this.#said
      .flatMap(({ script }) => answerTo(script))
      .every((word) => text.includes(word));
  }

  /** Deletes one of the bot's messages. Returns whether there was any. */
  deleteOne(random: Random): boolean {
    const chat = this.#thread ?? this.#root;
    const messages = chat.botMessages();
    if (messages.length === 0) return false;
    const message = random.pick(messages);
    chat.deleteMessage(message.id);
    this.#deleted.push(message);
    return true;
  }

  /** Presses Show again, if it is offered and an answer is indeed missing. Returns whether it did. */
  askAgain(): boolean {
    const chat = this.#thread ?? this.#root;
    const labels = chat.botMessages().flatMap(({ buttons }) => buttons.map(({ label }) => label));
    if (!labels.includes("Show again") || this.isAnswered) return false;
    this.#pressedAt = Date.now();
    chat.press("Show again", { from: this.#person });
    return true;
  }

  /**
   * In a group, the approver presses Approve for one of the scripts in `waiting`, if it was asked
   * for before `shownBy`. Returns whether they did.
   */
  approve(waiting: readonly number[], shownBy: number): boolean {
    const said = this.#said.findLast(({ script }) => waiting.includes(script.id));
    if (!this.#isGroup || !said || Date.now() < (said.approvedAt ?? 0) + PRESS_AGAIN_MS)
      return false;
    const chat = this.#thread ?? this.#root;
    const prompt = chat
      .botMessages()
      .findLast(({ buttons }) => buttons.some(({ label }) => label === "Approve"));
    if (!prompt || prompt.sentAt > shownBy) return false;
    said.approvedAt = Date.now();
    chat.press("Approve", { from: APPROVER });
    return true;
  }

  transcript(isStored: IsStored): Transcript {
    const { platform } = this;
    const chats = this.#thread ? [this.#root, this.#thread] : [this.#root];
    const shown = chats.flatMap((chat) => chat.botMessages());
    const everSent = chats.flatMap((chat) => chat.history()).filter((it) => it.change === "send");
    const resets = this.#resets(everSent.toSorted((a, b) => a.at - b.at));
    const streams = chats.flatMap((chat) => platform.streaming?.(chat) ?? []);
    const describe = ({ id, text, cards, buttons, sentAt, edits }: ChatMessage): Shown => ({
      text: [text, ...cards.map((card) => card.text)].join("\n"),
      buttons: buttons.map(({ label }) => label),
      sentAt,
      edits,
      streaming: streams.includes(id),
      reset: resets.has(id),
      requested: sentAt >= this.#pressedAt,
    });
    return {
      platform: platform.name,
      chat: this.#root.id,
      asked: this.#said.map(({ script, id, saidAt, offeredAt, approvedAt }) => ({
        script,
        saidAt,
        offeredAt,
        stored: isStored(platform, this.#root.id, id),
        approved: approvedAt !== undefined,
      })),
      shown: shown.map(describe),
      deleted: this.#deleted.map(describe),
      busy: chats.some((chat) => platform.isBusy(chat)),
    };
  }

  /** Each send that the platform applied made one message, so the two lists pair up in order. */
  #resets(everSent: readonly ChatMessage[]): Set<string> {
    const { simulator, sends } = this.platform;
    const applied = simulator.calls.filter(
      ({ chatId, method, status, error }) =>
        chatId === this.#root.id && sends.includes(method) && status === 200 && !error,
    );
    const reset = everSent.filter((_, index) => applied[index]?.injected === "reset-after");
    return new Set(reset.map(({ id }) => id));
  }
}
