import { join } from "node:path";
import { createMemoryStore, startHost, startHttp, webhookRoutes } from "@underway/host";
import { readConfig } from "@underway/runtime";
import { startSlack, startTelegram } from "@underway/simulator";
import { recorder, VirtualClock } from "@underway/testkit";
import { CHANNELS } from "../channels.ts";
import { folder } from "./cli.ts";
import { ANN } from "./hosted.ts";

export const SECRET = "a-secret-for-the-webhook";
export const HOOKED = ["telegram", "slack"];

export function startPlatform(platform, webhookUrl, options = {}) {
  if (platform === "telegram") return startTelegram(options);
  return startSlack({ ...options, signingSecret: SECRET, requestUrl: webhookUrl });
}

export function hookedAccount(platform, sim, webhookUrl) {
  const secret = { [platform === "telegram" ? "webhookSecret" : "signingSecret"]: SECRET };
  return { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom: [ANN.id], webhookUrl, ...secret };
}

/** The real server, host and adapter in this process, which a simulator reaches by webhook. */
export async function hooked(test, platform, agent) {
  const clock = new VirtualClock();
  const { logs, logger } = recorder();
  // The config names the server's port, so the routes can only be made once it is open.
  const routes = [];
  const server = await startHttp({ host: "127.0.0.1", port: 0 }, routes, logger);
  const url = `${server.url}/hook`;
  const sim = await startPlatform(platform, url, { now: clock.now, sleep: clock.sleep });
  clock.held = () => sim.held;
  const channels = { [platform]: hookedAccount(platform, sim, url) };
  const dir = await folder(test, { "config.json": { channels } });
  const config = await readConfig(join(dir, "config.json"), CHANNELS, [], {});

  const memory = createMemoryStore(clock);
  const faults = { write: () => false };
  const write = async (account, changes) => {
    if (faults.write(changes)) throw new Error("The disk is full");
    return memory.write(account, changes);
  };
  const store = { ...memory, volatile: false, write };
  routes.push(...webhookRoutes(config.accounts, store, logger, clock));

  const asked = [];
  const watched = (request, context) => {
    asked.push(request.text);
    return agent(request, context);
  };
  const agents = new Map([["default", watched]]);
  let host;
  /** With `keys`, the account is changed first. */
  async function start(keys = {}) {
    const changed = { [platform]: { ...channels[platform], ...keys } };
    const file = join(await folder(test, { "config.json": { channels: changed } }), "config.json");
    host = startHost({
      config: await readConfig(file, CHANNELS, [], {}),
      agents,
      store,
      logger,
      scheduler: clock,
    });
    await host.ready;
  }
  async function stop() {
    let closed = false;
    void host.close().then(() => (closed = true));
    while (!closed) await clock.advance(100);
  }
  await start();
  test.onTestFinished(async () => {
    await stop();
    await Promise.all([sim.close(), server.close()]);
  });

  async function settle(ms = 15_000) {
    await sim.idle();
    await clock.advance(ms);
    await sim.idle();
  }
  const inbox = () => memory.list(`${platform}/default`, "inbox");
  const post = async ({ headers, body }) =>
    (await fetch(url, { method: "POST", headers, body, duplex: "half" })).status;

  const world = { sim, clock, url, logs, asked, faults, dm: sim.dm(ANN) };
  return { ...world, start, stop, settle, inbox, post };
}
