import { plainText } from "@underway/markdown";
import { conversationKey } from "../contract/address.ts";
import { Chat } from "./chat.ts";

const MAX_CHARS = 4096;
const TYPING_MS = 5000;

/** What each fault is refused as. The others are `delay` (by `ms`) and `hang`. */
const REFUSALS = {
  "rate-limit": "rate-limited",
  "server-error": "not-done",
  "reset-before": "unknown",
  "reset-after": "unknown",
  "bad-format": "bad-format",
  "too-long": "too-long",
  forbidden: "forbidden",
  gone: "gone",
  "bad-token": "not-done",
};

const refusal = (kind, details) =>
  Object.assign(new Error(`Refused: ${kind}`), { refusal: { ...details, kind } });

/** A message a second in each chat, 20 a minute in a group, and 30 calls a second in all. */
export function usualLimits({ chat, isGroup }, operation) {
  const bot = { key: "bot", count: 30, perMs: 1000, burst: 30 };
  if (["typing", "draft", "setStatus"].includes(operation))
    return [{ key: `indicator:${chat}`, count: 40, perMs: 30_000 }, bot];
  const group = isGroup ? [{ key: `group:${chat}`, count: 20, perMs: 60_000 }] : [];
  return [{ key: `chat:${chat}`, count: 1, perMs: 1000, burst: 3 }, ...group, bot];
}

/**
 * A strict chat platform in memory. It refuses a call over its limits, a message that is empty or
 * too long, an edit that changes nothing or meets an open stream, and any call for a missing message.
 */
export class Platform {
  /** Every call, with the fault that was `injected` or the kind that it was `refused` as. */
  calls = [];
  #chats = new Map();
  #faults = new Set();
  #spentAt = new Map();
  #lastId = 0;
  #clock;
  #options;

  /**
   * `capabilities` add to buttons and typing, `without` names methods that the transport lacks,
   * `limits` is the table that it declares, and `enforced` the one that the platform really keeps.
   */
  constructor(clock, { limits = usualLimits, enforced = limits, ...options } = {}) {
    this.#clock = clock;
    this.#options = { limits, enforced, capabilities: {}, without: [], ...options };
  }

  chat(address) {
    const key = conversationKey(address);
    if (!this.#chats.has(key))
      this.#chats.set(key, new Chat({ isGroup: false, ...address }, this.#clock));
    return this.#chats.get(key);
  }

  /** The calls that broke a rule of the platform. */
  refused() {
    return this.calls.filter((it) => it.refused);
  }

  /** Makes matching calls meet a fault, `times` times after `skip`. The result lifts it. */
  inject(match, fault) {
    const rule = { skip: 0, times: 1, when: () => true, ...match, fault };
    this.#faults.add(rule);
    return () => this.#faults.delete(rule);
  }

  /** A new transport, as each process has its own. */
  transport() {
    const { limits, capabilities, without } = this.#options;
    const change = (method, id, content, call, apply) =>
      this.#call(method, content, call, (chat) => {
        const message = chat.messages.find((it) => it.id === id);
        if (!message) throw refusal("gone");
        apply(message, chat);
        chat.note(method === "remove" ? "delete" : method, message);
      });
    const grow = (method, id, delta, call) =>
      change(method, id, delta, call, (message) => {
        if (!message.streaming) throw refusal("forbidden");
        message.text += delta.text;
        message.tasks = [...message.tasks, ...delta.tasks];
        message.streaming = method === "appendStream";
      });
    const transport = {
      render,
      fits: ({ text }) => text.length <= MAX_CHARS,
      capabilities: () => ({ buttons: true, typingMs: TYPING_MS, ...capabilities }),
      limits,
      classify: (error) => error.refusal ?? { kind: "unknown" },
      send: (payload, call) => this.#create("send", payload, call),
      upload: (file, call) => this.#create("upload", { text: `📎 ${file.name}`, file }, call),
      edit: (id, payload, call) =>
        change("edit", id, payload, call, (message) => {
          if (message.streaming) throw refusal("not-done");
          const { text, bold, buttons, tasks } = message;
          if (!tasks && JSON.stringify({ text, bold, buttons }) === JSON.stringify(payload))
            throw refusal("unchanged");
          Object.assign(message, checked(payload), { tasks: undefined });
        }),
      remove: (id, call) => change("remove", id, {}, call, (_, chat) => chat.deleteMessage(id)),
      removeButtons: (id, call) => change("edit", id, {}, call, (it) => (it.buttons = [])),
      typing: (call) =>
        this.#call("typing", {}, call, (chat) => {
          chat.typingUntil = this.#clock.trueNow() + TYPING_MS;
        }),
      setStatus: (status, call) =>
        this.#call("setStatus", { status }, call, (chat) => void (chat.status = status)),
      draft: (draftId, payload, call) =>
        this.#call("draft", payload, call, (chat) => {
          chat.draft = { ...payload, draftId };
          chat.note("draft", payload);
        }),
      stream: {
        text: (body) => plainText(body),
        start: (delta, call) => this.#create("startStream", { ...delta, streaming: true }, call),
        append: (id, delta, call) => grow("appendStream", id, delta, call),
        stop: (id, delta, _, call) => grow("stopStream", id, delta, call),
      },
      acknowledge: async (press, note) =>
        void Object.assign(press, { note, acknowledgedAt: this.#clock.trueNow() }),
    };
    for (const method of without) delete transport[method];
    return transport;
  }

  #create(method, content, call) {
    return this.#call(method, content, call, (chat) => {
      const { nonce, alert, address } = call;
      const first = chat.messages.find((it) => it.nonce === nonce);
      if (first && this.#options.capabilities.idempotentSend) return first.id;
      const message = {
        bold: [],
        buttons: [],
        ...(content.streaming ? content : checked(content)),
        id: String(++this.#lastId),
        nonce,
        silent: !alert,
        replyTo: address.replyTo,
        sentAt: this.#clock.trueNow(),
      };
      chat.messages.push(message);
      chat.note(method, message);
      chat.draft = undefined;
      chat.typingUntil = 0;
      return message.id;
    });
  }

  async #call(method, content, { address }, apply) {
    const call = { ...content, method, chatId: address.chat, at: this.#clock.trueNow() };
    this.calls.push(call);
    const { type, ms, ...details } = this.#takeFault(call) ?? {};
    call.injected = type;
    if (type === "bad-token") details.accountWide = true;
    if (type === "hang") await new Promise(() => {});
    if (type === "delay") await this.#clock.sleep(ms);
    else if (type && type !== "reset-after") throw refusal(REFUSALS[type], details);
    let result;
    try {
      this.#spend(this.#options.enforced(address, method));
      result = apply(this.chat(address));
    } catch (error) {
      call.refused = error.refusal?.kind ?? error;
      if (type !== "reset-after") throw error;
    }
    if (type === "reset-after") throw refusal("unknown");
    return result;
  }

  #takeFault(call) {
    for (const rule of this.#faults) {
      const isNamed = [rule.method ?? call.method].flat().includes(call.method);
      if (!isNamed || !rule.when(call) || rule.skip-- > 0) continue;
      if (--rule.times === 0) this.#faults.delete(rule);
      return rule.fault;
    }
    return undefined;
  }

  #spend(limits) {
    const now = this.#clock.trueNow();
    const freeAt = limits.map(({ key, count, perMs, burst }) => {
      const spent = this.#spentAt.get(key) ?? [];
      if (burst === undefined) return (spent.at(-count) ?? -Infinity) + perMs;
      // No stretch of time may hold more calls than the burst and what was refilled during it.
      const bounds = spent.map((at, index) => {
        const excess = spent.length - index + 1 - burst;
        return excess > 0 ? at + (excess * perMs) / count : -Infinity;
      });
      return Math.max(...bounds);
    });
    const waitMs = Math.max(...freeAt) - now;
    if (waitMs > 0)
      throw refusal("rate-limited", { retryAfterMs: Math.ceil(waitMs / 1000) * 1000 });
    for (const { key } of limits) this.#spentAt.set(key, [...(this.#spentAt.get(key) ?? []), now]);
  }
}

function render({ body, card, buttons }) {
  const text = [plainText(body), plainText(card?.blocks ?? [])].filter(Boolean).join("\n\n");
  const bold = body.flatMap(({ spans = [] }) => spans.filter((it) => it.bold).map((it) => it.text));
  return { text, bold, buttons };
}

function checked(content) {
  if (content.text.trim() === "") throw refusal("bad-format");
  if (content.text.length > MAX_CHARS) throw refusal("too-long");
  return content;
}
