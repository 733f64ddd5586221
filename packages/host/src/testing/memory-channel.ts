import { defineChannel } from "@underway/delivery";
import { z } from "zod";

function textOf(blocks) {
  return blocks.map((block) => block.text ?? block.spans.map((span) => span.text).join(""));
}

/** One bot on a platform that has no limits and keeps its chats in an array. */
export class MemoryBot {
  messages = [];
  notes = [];
  /** The `ref` of each download that was begun. */
  downloads = [];
  /** Gives a download its chunks. By default a file holds its own `ref`. */
  serve = async (ref) => [Buffer.from(ref)];
  /** Thrown by every upload, if set. */
  uploadError;
  /** Thrown by `connect`, one for each attempt. */
  connectErrors = [];
  /** What the next connection gives as the bot's own id. */
  botId;
  /** The connection's `setCommands` and the transport's `reactions`, if it is to have them. */
  setCommands;
  reactions;
  /** Further members for the transport of the next connection. */
  abilities = {};
  /** Whether a send that is repeated with its nonce gives the first message. */
  hasNonces = false;
  attempts = 0;
  closed = 0;
  intake;
  #nextId = 1;
  #sent = new Map();

  constructor({ buttons = true, bareCommands = false, guardsItself = false } = {}) {
    this.channel = defineChannel({
      id: "memory",
      accountSchema: z.object({}),
      bareCommands,
      guardsItself,
      connect: async () => {
        this.attempts += 1;
        if (this.connectErrors.length > 0) throw this.connectErrors.shift();
        return {
          name: "bot",
          botId: this.botId,
          transport: { ...this.#transport(buttons), ...this.abilities },
          setCommands: this.setCommands,
          listen: async (intake) => void (this.intake = intake),
          stopListening: async () => void (this.intake = undefined),
          close: async () => void (this.closed += 1),
        };
      },
    });
  }

  /** What a reader sees of the bot in one chat or thread. */
  read(chat, thread) {
    return this.messages
      .filter(({ address }) => address.chat === chat && address.thread === thread)
      .map((message) => message.text);
  }

  /** Delivers a message, by default in the user's direct chat. Any other chat is a group. */
  write(user, text, { chat = user, thread, addressed = true, ...rest } = {}) {
    const address = { chat, thread, isGroup: chat !== user };
    return this.intake.receive({
      type: "message",
      id: `m${this.#nextId++}`,
      address,
      user: { id: user },
      text,
      addressed,
      ...rest,
    });
  }

  press(user, label) {
    const isIt = (button) => button.label === label;
    const { id, address, buttons } = this.messages.findLast((sent) => sent.buttons.some(isIt));
    const { data } = buttons.find(isIt);
    const press = { type: "press", id: "p", address, user: { id: user }, messageId: id, data };
    return this.intake.receive(press);
  }

  #transport(buttons) {
    return {
      render: ({ body, card, buttons }) => ({
        text: textOf([...body, ...(card?.blocks ?? [])]).join("\n"),
        buttons,
      }),
      fits: ({ text }) => text.length <= 4000,
      capabilities: () => ({ buttons, idempotentSend: this.hasNonces }),
      limits: () => [],
      reactions: this.reactions,
      classify: ({ kind = "not-done" }) => ({ kind }),
      download: ({ ref }, { signal }) => {
        this.downloads.push(ref);
        return this.serve(ref, signal);
      },
      upload: async ({ name, bytes }, { address }) => {
        if (this.uploadError) throw this.uploadError;
        const id = `b${this.#nextId++}`;
        this.messages.push({
          id,
          address,
          text: name,
          buttons: [],
          file: Buffer.from(bytes).toString(),
        });
        return id;
      },
      send: async (payload, { address, nonce }) => {
        if (this.hasNonces && this.#sent.has(nonce)) return this.#sent.get(nonce);
        const id = `b${this.#nextId++}`;
        this.#sent.set(nonce, id);
        this.messages.push({ id, address, ...payload });
        return id;
      },
      edit: async (id, payload) => {
        Object.assign(
          this.messages.find((message) => message.id === id),
          payload,
        );
      },
      removeButtons: async (id) => {
        this.messages.find((message) => message.id === id).buttons = [];
      },
      remove: async (id) => {
        this.messages = this.messages.filter((message) => message.id !== id);
      },
      acknowledge: async (_press, note) => void this.notes.push(note),
    };
  }
}
