import { resolveSettings } from "@underway/core";
import { createLive } from "../index.ts";
import { Clock } from "./clock.ts";
import { Platform } from "./platform.ts";
import { scripted } from "./script.ts";

export { everShown, labels, shown, story, texts, words } from "./chat.ts";
export { numberedWords, scripted, tokens, toolCall } from "./script.ts";

export const MODES = ["off", "progress", "partial", "block"];
export const WRITES = ["send", "edit", "remove"];
export const ANN = { id: "1001", name: "Ann" };
export const BOB = { id: "1002", name: "Bob" };

/** A journal that keeps each record as a store would, as JSON. */
export function memoryJournal() {
  const records = [];
  const save = async (record) => void records.push(JSON.parse(JSON.stringify(record)));
  return { records, save };
}

/** `createLive` with these settings and `secrets`, on an in-memory `Platform` and a virtual clock. */
export function world({ secrets, ...settings } = {}, platformOptions = {}) {
  const clock = new Clock();
  const platform = new Platform(clock, platformOptions);
  const logs = [];
  const logger = {};
  for (const level of ["debug", "info", "warn", "error"])
    logger[level] = (fields, message) => logs.push({ ...fields, level, message });

  /** Another process on the same account. */
  const restart = (transport = platform.transport()) =>
    createLive(transport, {
      settings: resolveSettings(settings),
      scheduler: clock,
      logger,
      secrets,
    });
  const live = restart();

  /** Ann asks, and the agent, or a script of steps, starts. `options` are `RunOptions`. */
  function ask(chat, agent, options = {}) {
    const source = Array.isArray(agent) ? scripted(clock, agent) : agent;
    const started = live.start(chat.address, source, {
      request: { text: "Question", user: ANN },
      onRetry: () => ask(chat, agent, options),
      ...options,
    });
    return Object.assign(started, { done: () => clock.until(started.result) });
  }

  let presses = 0;
  /** Presses the lowest button with this label. Resolves to the press, with its acknowledgement. */
  async function press(chat, label, { from = ANN, on = live } = {}) {
    const isIt = (button) => button.label === label;
    const { id, buttons } = chat.messages.findLast((it) => it.buttons.some(isIt));
    const pressed = {
      type: "press",
      id: String(++presses),
      address: chat.address,
      user: from,
      messageId: id,
      data: buttons.find(isIt).data,
    };
    on.handle(pressed);
    await clock.advance();
    return pressed;
  }

  return {
    clock,
    platform,
    live,
    logs,
    restart,
    ask,
    press,
    run: (...args) => ask(...args).done(),
    dm: platform.chat({ chat: "dm" }),
    group: platform.chat({ chat: "group", isGroup: true }),
  };
}
