import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFailed, onTestFinished } from "vitest";
import { startDiscord, startSlack, startTelegram } from "../../packages/simulator/src/index.ts";
import type { Simulator } from "../../packages/simulator/src/index.ts";
import { ROOT } from "../workspace.mjs";
import { folder } from "./files.ts";
import type { Peer, Places } from "./peer.ts";
import { ANN, eventually, Reader } from "./reader.ts";

const UNDERWAY = join(ROOT, "apps/cli/dist/main.js");
const SIMULATORS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };

export type Platform = keyof typeof SIMULATORS;
export const PLATFORMS = Object.keys(SIMULATORS) as Platform[];

export interface Bot {
  readonly simulator: Simulator;
  /** Ann mentions the bot in a new group, and reads wherever it answers. */
  ask(text: string): Reader;
}

/** Runs `underway run` with a peer as its agent, in a fresh home, until the test ends. */
export async function startBot(peer: Peer, platform: Platform, places: Places): Promise<Bot> {
  const simulator = await SIMULATORS[platform]();
  const { token: botToken, apiRoot } = simulator;
  const appToken = "appToken" in simulator ? simulator.appToken : undefined;
  const config = {
    agents: { default: peer.agent(places) },
    defaults: { allowFrom: [ANN.id] },
    channels: { [platform]: { botToken, appToken, apiRoot } },
  };
  const home = folder("home", peer.homeFiles?.(places));
  const child = spawn(process.execPath, [UNDERWAY, "run"], {
    cwd: folder("bot", { "config.json": { ...config, shutdownGraceMs: 0 } }),
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: folder("tmp") },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (log += text));
  onTestFailed(() => console.error(`Underway's log:\n${log}`));
  onTestFinished(async () => {
    child.kill("SIGTERM");
    await exited;
    await simulator.close();
  });
  await eventually(() => expect(log).toContain("is listening"));

  return {
    simulator,
    ask(text) {
      const group = simulator.group();
      const { id } = group.say(text, { from: ANN, mention: true });
      return new Reader(platform === "telegram" ? group : group.thread(id));
    },
  };
}
