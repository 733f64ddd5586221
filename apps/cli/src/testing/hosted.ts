import { join } from "node:path";
import { createMemoryStore, startHost } from "@underway/host";
import { readConfig } from "@underway/runtime";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { VirtualClock } from "@underway/testkit";
import { CHANNELS } from "../channels.ts";
import { folder } from "./cli.ts";

export const ANN = { id: "1001", name: "Ann" };
export const BOB = { id: "1002", name: "Bob" };

const SERVERS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };
export const PLATFORMS = Object.keys(SERVERS);

/** The real host and adapter in this process, against the platform's simulator on a virtual clock. */
export async function hosted(test, platform, agent, settings = {}, hostOptions = {}) {
  const clock = new VirtualClock();
  const sim = await SERVERS[platform]({ now: clock.now, sleep: clock.sleep });
  clock.held = () => sim.held;
  const { token: botToken, appToken, apiRoot } = sim;
  const account = { botToken, appToken, apiRoot, allowFrom: [ANN.id, BOB.id], ...settings };
  const dir = await folder(test, { "config.json": { channels: { [platform]: account } } });

  const logs = [];
  const record = (fields, message) => logs.push({ message, ...fields });
  const config = await readConfig(join(dir, "config.json"), CHANNELS, []);
  const store = hostOptions.store ?? createMemoryStore();
  const start = (options = {}) =>
    startHost({
      config,
      agents: new Map([["default", agent]]),
      logger: { debug: record, info: record, warn: record, error: record },
      scheduler: clock,
      ...hostOptions,
      store,
      ...options,
    });
  let host = start();
  await host.ready;

  async function close() {
    let closed = false;
    void host.close().then(() => (closed = true));
    // Closing takes both real I/O and virtual time.
    while (!closed) await clock.advance(100);
  }
  test.onTestFinished(async () => {
    await close();
    await sim.close();
  });

  /** Closes the host, does `meanwhile`, and starts another. */
  async function restart(options, meanwhile = () => {}) {
    await close();
    meanwhile();
    host = start(options);
    await host.ready;
  }

  const settle = async (ms = 15_000) => {
    await sim.idle();
    await clock.advance(ms);
  };

  /** Ann asks in a group. Resolves to the chat or thread that she is answered in. */
  async function ask(text = "Go") {
    const group = sim.group();
    const question = group.say(text, { from: ANN, mention: true });
    await settle();
    return platform === "telegram" ? group : group.thread(question.id);
  }

  async function press(chat, label, options = {}) {
    const pressed = chat.press(label, { from: ANN, ...options });
    await settle();
    return pressed;
  }

  return { sim, clock, logs, settle, ask, press, restart };
}

export const read = (chat) =>
  chat
    .botMessages()
    .flatMap((it) => [it.text, ...it.cards.map((card) => card.text)])
    .join("\n");
export const labels = (chat) =>
  chat.botMessages().flatMap((it) => it.buttons.map(({ label }) => label));
