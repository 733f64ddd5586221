import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { STREAM_MODES } from "@underway/core";
import { openSqliteStore } from "@underway/store-sqlite";
import type { Evidence, Outage } from "./evidence.ts";
import { judge } from "./judge.ts";
import { backAt, NodeProcess } from "./node.ts";
import { type Platform, startPlatforms } from "./platforms.ts";
import { isQuiet, QUIET_MS } from "./quiet.ts";
import { Random } from "./random.ts";
import { type Report, reportOn } from "./report.ts";
import { readSending, readStored, type Stored } from "./stored.ts";
import { readTrace } from "./trace.ts";
import { Traffic } from "./traffic.ts";
import { until } from "./until.ts";

const LATENCY_MS = 20;
const REQUEST_EVERY_MS = 70;
const START_TIMEOUT_MS = 60_000;
const REST_TIMEOUT_MS = 300_000;

export interface ChaosOptions {
  readonly seed: number;
  readonly runs: number;
  readonly kills: number;
  /** An empty folder for the config, the store, the log and the evidence. */
  readonly dir: string;
  readonly signal: AbortSignal;
}

/** Kills one node after another under traffic and faults, lets the last one finish, and judges. */
export async function chaos(options: ChaosOptions): Promise<Report> {
  const platforms = await startPlatforms({ limits: "published", latencyMs: LATENCY_MS });
  try {
    const traffic = new Traffic(platforms, options.seed);
    const evidence = await torment(platforms, traffic, options);
    const findings = judge(evidence);
    const calls = Object.fromEntries(platforms.map((it) => [it.name, it.simulator.calls]));
    writeFileSync(join(options.dir, "evidence.json"), JSON.stringify({ ...evidence, calls }));
    return reportOn(findings, {
      runs: evidence.trace.started.length,
      "finished answers": evidence.trace.finished.length,
      kills: evidence.outages.length,
      ...traffic.tally(),
    });
  } finally {
    await Promise.all(platforms.map(({ simulator }) => simulator.close()));
  }
}

async function torment(
  platforms: readonly Platform[],
  traffic: Traffic,
  { seed, runs, kills, dir, signal }: ChaosOptions,
): Promise<Evidence> {
  const random = new Random(seed, "lives");
  const stateDir = join(dir, "state");
  const files = {
    config: join(dir, "config.json"),
    trace: join(dir, "trace.txt"),
    log: join(dir, "log.jsonl"),
  };
  const nodes: NodeProcess[] = [];
  const deaths: Omit<Outage, "discordBackAt">[] = [];
  const runsLeft = (): number => runs - readTrace(files.trace).started.length;
  const start = (): NodeProcess => {
    writeFileSync(files.config, JSON.stringify(configFor(platforms, stateDir, random)));
    const node = new NodeProcess(files);
    nodes.push(node);
    return node;
  };
  const listening = async (node: NodeProcess, count: number): Promise<void> => {
    const isUp = (): boolean => (node.assertAlive(), node.accounts.length >= count);
    if (await until(isUp, START_TIMEOUT_MS, signal)) return;
    throw new Error(`A node did not begin to listen. See ${files.log}.`);
  };
  const ask = async (count: number): Promise<void> => {
    for (let asked = 0; asked < count; asked++) {
      traffic.step();
      await sleep(random.between(0, 2 * REQUEST_EVERY_MS), undefined, { signal });
    }
  };

  let node = start();
  try {
    while (deaths.length < kills) {
      // One node in ten dies while it is still starting and taking over.
      const diesYoung = random.chance(10);
      await listening(node, diesYoung ? 1 : platforms.length - 1);
      const share = runsLeft() / (kills + 1 - deaths.length);
      await ask(diesYoung ? 1 : Math.max(1, (share * random.between(50, 150)) / 100));
      node.assertAlive();
      const killedAt = Date.now();
      await node.kill();
      deaths.push({ killedAt, sending: await sendingAtDeath(stateDir, platforms) });
      node = start();
      await ask(1);
    }
    await listening(node, platforms.length);
    // A message may be lost before it runs, so asking goes on until enough have.
    while (runsLeft() > 0) {
      node.assertAlive();
      await ask(1);
    }
    traffic.calm();
    const isAtRest = async (): Promise<boolean> => {
      node.assertAlive();
      return isQuiet(platforms) && (await storedNow(stateDir, platforms)).unfinished === 0;
    };
    // If it never comes to rest, the judge says what is missing.
    await until(isAtRest, REST_TIMEOUT_MS, signal);
    if (traffic.askAgain() > 0) {
      await sleep(QUIET_MS, undefined, { signal });
      await until(isAtRest, REST_TIMEOUT_MS, signal);
    }
  } finally {
    await node.kill();
  }

  const outages = deaths.map(({ killedAt, sending }): Outage => ({
    sending,
    killedAt,
    discordBackAt: backAt(nodes, "discord/default", killedAt),
  }));
  const { isStored } = await storedNow(stateDir, platforms);
  return { transcripts: traffic.transcripts(isStored), trace: readTrace(files.trace), outages };
}

/** Reads beside whichever node is running. */
function storedNow(stateDir: string, platforms: readonly Platform[]): Promise<Stored> {
  const store = openSqliteStore(stateDir, { guest: true });
  return readStored(store, platforms).finally(() => store.close());
}

/** Reads a copy, so that the next node finds the files as the kill left them. */
async function sendingAtDeath(stateDir: string, platforms: readonly Platform[]): Promise<string[]> {
  const copy = `${stateDir}-copy`;
  cpSync(stateDir, copy, { recursive: true });
  const store = openSqliteStore(copy);
  try {
    return await readSending(store, platforms);
  } finally {
    await store.close();
    rmSync(copy, { recursive: true });
  }
}

/** Each node gets other stream modes, so it also takes over runs that began in another. */
function configFor(platforms: readonly Platform[], stateDir: string, random: Random): object {
  const look = (): object => ({
    streamMode: random.pick(STREAM_MODES),
    nativeStreaming: random.chance(30),
  });
  return {
    stateDir,
    agents: { default: { type: "module", path: join(import.meta.dirname, "agent.js") } },
    defaults: { allowFrom: "*", approvers: ["1"], approvalTimeoutMs: 1000 },
    channels: Object.fromEntries(
      platforms.map(({ name, account }) => [name, { ...account, ...look(), inGroups: look() }]),
    ),
  };
}
