import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFailed, onTestFinished } from "vitest";
import { startDiscord, startSlack, startTelegram } from "../../packages/simulator/src/index.ts";
import type { Simulator } from "../../packages/simulator/src/index.ts";
import { ROOT } from "../workspace.mjs";
import { folder } from "./files.ts";
import type { Peer, Places, Platform } from "./peer.ts";
import { ANN, eventually, Reader } from "./reader.ts";

const UNDERWAY = join(ROOT, "apps/cli/dist/main.js");
const SIMULATORS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };
/** What `init` writes for a coding agent. */
const PROGRESS = { narration: "fold", onFinish: "collapse" };

export interface Bot {
  readonly simulator: Simulator;
  /** All that the command has written to stderr. */
  log(): string;
  /** Ann mentions the bot in a new group, and reads wherever it answers. */
  ask(text: string): Reader;
  /** Ends the command with a signal, and runs it again with the same files. */
  restart(signal: NodeJS.Signals): Promise<void>;
}

interface BotOptions extends Places {
  readonly platform: Platform;
  /** More keys for the agent's entry in the config. */
  readonly rules?: object | undefined;
  /** The Node that runs the command, and more variables for it. */
  readonly node?: string;
  readonly variables?: NodeJS.ProcessEnv;
}

/** Runs `underway run` with a peer as its agent, in a fresh home, until the test ends. */
export async function startBot(
  peer: Pick<Peer, "agent" | "homeFiles">,
  options: BotOptions,
): Promise<Bot> {
  const { platform, rules, node = process.execPath, variables, ...places } = options;
  const simulator = await SIMULATORS[platform]();
  onTestFinished(() => simulator.close());
  const { token: botToken, apiRoot } = simulator;
  const appToken = "appToken" in simulator ? simulator.appToken : undefined;
  const config = {
    agents: { default: { ...peer.agent(places), ...rules } },
    defaults: { allowFrom: [ANN.id], progress: PROGRESS },
    channels: { [platform]: { botToken, appToken, apiRoot } },
  };
  const cwd = folder("bot", { "config.json": { ...config, shutdownGraceMs: 0 } });
  const home = folder("home", peer.homeFiles?.(places));
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: folder("tmp"), ...variables };
  let running = await run(node, cwd, env);

  return {
    simulator,
    log: () => running.log(),
    ask(text) {
      const group = simulator.group();
      const { id } = group.say(text, { from: ANN, mention: true });
      return new Reader(platform === "telegram" ? group : group.thread(id));
    },
    async restart(signal) {
      await running.stop(signal);
      running = await run(node, cwd, env);
    },
  };
}

interface Running {
  readonly stop: (signal: NodeJS.Signals) => Promise<void>;
  readonly log: () => string;
}

/** Resolves once the command is listening. */
async function run(node: string, cwd: string, env: NodeJS.ProcessEnv): Promise<Running> {
  const child = spawn(node, [UNDERWAY, "run"], {
    cwd,
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const stop: Running["stop"] = async (signal) => {
    child.kill(signal);
    await exited;
  };
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (log += text));
  onTestFailed(() => console.error(`Underway's log:\n${log}`));
  onTestFinished(() => stop("SIGTERM"));
  await eventually(() => expect(log).toContain("is listening"));
  return { stop, log: () => log };
}
