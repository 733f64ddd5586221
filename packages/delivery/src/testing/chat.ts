/** One chat or thread of the in-memory platform, as a reader sees it. */
export class Chat {
  /** The bot's messages, from top to bottom. */
  messages = [];
  /** Each send, edit, delete, draft and stream call that took effect, with the message after it. */
  history = [];
  draft;
  /** The platform's own status. */
  status = "idle";
  typingUntil = 0;
  #clock;

  constructor(address, clock) {
    this.address = address;
    this.#clock = clock;
  }

  get typing() {
    return this.#clock.trueNow() < this.typingUntil;
  }

  note(change, message) {
    this.history.push({ ...message, change, at: this.#clock.trueNow() });
  }

  /** Deletes a message, as a person may. */
  deleteMessage(id) {
    this.messages = this.messages.filter((it) => it.id !== id);
  }
}

export const texts = (chat) => chat.messages.map((it) => it.text);
export const shown = (chat) => texts(chat).join("\n");
/** All that the bot says, with one space between words, wherever it was split. */
export const words = (chat) => shown(chat).split(/\s+/).join(" ").trim();
export const labels = (chat) => chat.messages.flatMap((it) => it.buttons).map((it) => it.label);
export const everShown = (chat) => chat.history.map((it) => it.text).join("\n");
export const story = (chat) =>
  chat.history.map(({ change, text }) => (change === "delete" ? change : `${change} ${text}`));
