import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { STREAM_MODES } from "@underway/core/internal";
import type { Chat, User } from "@underway/simulator";
import type { ChaosOptions } from "../chaos.ts";
import { type Platform, startPlatforms, telegram } from "../platforms.ts";
import { Random } from "../random.ts";
import type { Report } from "../report.ts";
import { answerTo, type Script, writeScript } from "../script.ts";
import { until } from "../until.ts";
import { excess, findLeaks, type Held, type Sample } from "./sample.ts";

/** Discord has few, since each must fill its cache and the simulator sends one event at a time. */
const CHATS = { telegram: 12, discord: 3, slack: 12 } as const;
/** What discord.js keeps of each chat. It is the largest cache that these runs add to. */
const CACHED_MESSAGES = 200;
/** The shares of the runs after which the process is sampled. */
const SAMPLE_POINTS = [0.4, 0.6, 0.8, 1];
const ANSWER_TIMEOUT_MS = 60_000;
/** Longer than an unused connection is kept alive. */
const RELEASE_TIMEOUT_MS = 20_000;
const IDLE_MS = 6000;

interface Seat {
  readonly platform: Platform;
  readonly person: User;
  readonly chat: Chat;
}

/** Has one process answer many requests, and looks at what it holds in between. */
export async function soak({ seed, runs, dir, signal }: ChaosOptions): Promise<Report> {
  const options = { limits: "none", latencyMs: 0 } as const;
  const platforms = await startPlatforms(options);
  const forCommands = await telegram(options, 7_000_002);
  const seats = [
    ...platforms.flatMap((it) => seatsAt(it, CHATS[it.name])),
    ...seatsAt(forCommands, 1),
  ];
  const config = join(dir, "config.json");
  writeFileSync(config, JSON.stringify(configFor(seats, forCommands)));
  const subject = fork(join(import.meta.dirname, "subject.js"), [config], {
    execArgv: ["--expose-gc"],
    env: {},
  });
  const gone = new AbortController();
  subject.on("exit", () => gone.abort());
  const stop = AbortSignal.any([signal, gone.signal]);

  const random = new Random(seed, "soak");
  let asked = 0;
  let commandRuns = 0;
  const askUntil = async (target: number, { platform, chat, person }: Seat): Promise<void> => {
    const own = AbortSignal.any([stop]);
    const isFilling = (): boolean =>
      platform.name === "discord" && chat.messages().length < CACHED_MESSAGES;
    while (asked < target || isFilling()) {
      const words = random.between(3, 60);
      const script: Script = {
        id: ++asked,
        words,
        pauseMs: random.pick([0, 5, 20]),
        twist: "none",
      };
      if (platform === forCommands) commandRuns += 1;
      chat.say(writeScript(script), { from: person });
      if (await until(() => isAnswered(chat, script), ANSWER_TIMEOUT_MS, own)) continue;
      throw new Error(`Script ${script.id} got no answer on ${platform.name}.`);
    }
  };

  try {
    await Promise.all([...platforms, forCommands].map((it) => signedIn(it, stop)));
    await sleep(IDLE_MS, undefined, { signal: stop });
    const idle = (await measure(subject, stop)).held;
    const samples: Sample[] = [];
    for (const share of SAMPLE_POINTS) {
      await Promise.all(seats.map((seat) => askUntil(runs * share, seat)));
      samples.push({ runs: asked, ...(await measureAtRest(subject, idle, stop)) });
      console.error(`${asked} runs done`);
    }
    const rows = samples.map((it): [string, string] => [
      `after ${it.runs} runs`,
      `${(it.heapBytes / 2 ** 20).toFixed(2)} MiB, ${describe(it.held)}`,
    ]);
    return {
      figures: {
        runs: asked,
        "of a command agent": commandRuns,
        "before any run": describe(idle),
        ...Object.fromEntries(rows),
      },
      violations: findLeaks(idle, samples),
    };
  } finally {
    subject.kill("SIGKILL");
    await Promise.all([...platforms, forCommands].map(({ simulator }) => simulator.close()));
  }
}

async function signedIn({ name, simulator }: Platform, signal: AbortSignal): Promise<void> {
  if (await until(() => simulator.calls.length > 0, ANSWER_TIMEOUT_MS, signal)) return;
  throw new Error(`Nobody signed in to ${name}.`);
}

function seatsAt(platform: Platform, count: number): Seat[] {
  return Array.from({ length: count }, (_, index) => {
    const person = { id: String(100_000 + index), name: `Person ${index}` };
    return { platform, person, chat: platform.simulator.dm(person) };
  });
}

function isAnswered(chat: Chat, script: Script): boolean {
  const last = chat.botMessages().at(-1);
  return last?.buttons.length === 0 && last.text.includes(answerTo(script).at(-1) ?? "");
}

async function measure(subject: ChildProcess, signal: AbortSignal): Promise<Omit<Sample, "runs">> {
  subject.send("sample");
  const [sample] = (await once(subject, "message", { signal })) as [Omit<Sample, "runs">];
  return sample;
}

/** Gives the last clean-up and the pooled connections time to end. */
async function measureAtRest(
  subject: ChildProcess,
  idle: Held,
  signal: AbortSignal,
): Promise<Omit<Sample, "runs">> {
  const deadline = Date.now() + RELEASE_TIMEOUT_MS;
  for (;;) {
    await sleep(1000, undefined, { signal });
    const sample = await measure(subject, signal);
    if (excess(sample.held, idle).length === 0 || Date.now() > deadline) return sample;
  }
}

function describe({ timers, sockets, children }: Held): string {
  return `${timers} timers, ${sockets} sockets, ${children} children`;
}

function configFor(seats: readonly Seat[], forCommands: Platform): object {
  const channels: Record<string, { accounts: Record<string, object> }> = {};
  for (const platform of new Set(seats.map((seat) => seat.platform))) {
    const chats = seats
      .filter((seat) => seat.platform === platform)
      .map(({ chat }, index) => [
        chat.id,
        { streamMode: STREAM_MODES[index % STREAM_MODES.length] },
      ]);
    const agent = platform === forCommands ? "command" : "default";
    const { accounts } = (channels[platform.name] ??= { accounts: {} });
    accounts[agent] = { ...platform.account, agent, chats: Object.fromEntries(chats) };
  }
  const args = [join(import.meta.dirname, "command-agent.js")];
  return {
    agents: {
      default: { type: "module", path: join(import.meta.dirname, "../agent.js") },
      command: { type: "command", command: process.execPath, args },
    },
    defaults: { allowFrom: "*", maxMessagesPerMinute: 10_000 },
    channels,
  };
}
