import { setMaxListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "@underway/simulator";
import { openRedisStore } from "@underway/store-redis";
import type { ChaosOptions } from "../chaos.ts";
import type { Evidence } from "../evidence.ts";
import { judge } from "../judge.ts";
import { discord, type Platform, type PlatformOptions, slack, telegram } from "../platforms.ts";
import { isQuiet, QUIET_MS } from "../quiet.ts";
import { Random } from "../random.ts";
import { type Report, reportOn } from "../report.ts";
import { readStored } from "../stored.ts";
import { readTrace } from "../trace.ts";
import { Traffic } from "../traffic.ts";
import { startBalancer } from "./balancer.ts";
import { Fleet } from "./fleet.ts";
import { Disruptions, type Cluster } from "./disruptions.ts";

const NODES = 3;
const REQUEST_EVERY_MS = 150;
const CALM_MS = 5000;
const REST_TIMEOUT_MS = 120_000;
/** Slack's last retry comes after six minutes. Here it comes after 40 s, just past Redis's outage. */
const LONGEST_SLACK_WAIT_MS = 20_000;

/** Kills a node, pauses another and takes Redis away, all under traffic and faults, and judges. */
export async function clusterChaos({ seed, dir, signal }: ChaosOptions): Promise<Report> {
  setMaxListeners(0, signal);
  const cleanUps: (() => unknown)[] = [];
  try {
    const redis = await startRedis();
    cleanUps.push(() => redis.close());
    const store = await openRedisStore({ url: redis.url });
    cleanUps.push(() => store.close());
    const balancer = await startBalancer(() => [...fleet.living].flatMap(({ url }) => url ?? []));
    cleanUps.push(() => balancer.close());
    const platforms = await startAccounts(balancer.url);
    cleanUps.push(() => Promise.all(platforms.map(({ simulator }) => simulator.close())));
    const fleet: Fleet = new Fleet(dir, redis.url, platforms);
    cleanUps.push(() => fleet.close());

    const traffic = new Traffic(platforms, seed);
    const random = new Random(seed, "victims");
    const cluster = { fleet, redis, store, platforms, traffic, random, signal };
    const disruptions = new Disruptions(cluster);
    await disrupt(cluster, disruptions, new Random(seed, "pace"));
    let evidence = await rest(cluster, disruptions);
    if (traffic.askAgain() > 0) evidence = await rest(cluster, disruptions);

    const calls = Object.fromEntries(platforms.map((it) => [it.id, it.simulator.calls]));
    writeFileSync(join(dir, "evidence.json"), JSON.stringify({ evidence, calls }));
    const trace = readTrace(fleet.trace);
    const { figures, violations } = reportOn(evidence, {
      runs: trace.started.length,
      "finished answers": trace.finished.length,
      ...disruptions.figures,
      "hand-overs": fleet.all.flatMap(({ turns }) => turns).filter((it) => it.kind === "gave")
        .length,
      ...traffic.tally(),
    });
    return { figures, violations: [...disruptions.violations, ...violations] };
  } finally {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  }
}

/** Three polled accounts, four on sockets and five with webhooks. */
function startAccounts(origin: string): Promise<Platform[]> {
  const named = (account: string): PlatformOptions => ({
    account,
    limits: "published",
    latencyMs: 20,
    longestSlackWaitMs: LONGEST_SLACK_WAIT_MS,
  });
  const hooked = (account: string): PlatformOptions => ({
    ...named(account),
    webhookUrl: `${origin}/${account}`,
  });
  return Promise.all([
    ...[1, 2, 3].map((n) => telegram(named(`polled${n}`), 7_000_000 + n)),
    ...[1, 2, 3].map((n) => telegram(hooked(`hooked${n}`), 7_000_010 + n)),
    ...[1, 2].map((n) => discord(named(`socket${n}`))),
    ...[3, 4].map((n) => slack(named(`socket${n}`))),
    ...[4, 5].map((n) => slack(hooked(`hooked${n}`))),
  ]);
}

async function disrupt(cluster: Cluster, disruptions: Disruptions, pace: Random): Promise<void> {
  const { fleet, traffic, signal } = cluster;
  for (let count = 0; count < NODES; count++) fleet.start();
  await disruptions.even();
  let next: NodeJS.Timeout | undefined;
  const ask = (): void => {
    traffic.step();
    next = setTimeout(ask, pace.between(0, 2 * REQUEST_EVERY_MS));
  };
  ask();
  try {
    for (const disruption of ["kill", "pause", "stopRedis"] as const) {
      await sleep(CALM_MS, undefined, { signal });
      await disruptions[disruption]();
      await disruptions.even();
    }
  } finally {
    clearTimeout(next);
    traffic.calm();
  }
}

/** Each account's evidence, so that only its own outages excuse it, once nothing more is to come. */
async function rest(cluster: Cluster, disruptions: Disruptions): Promise<Evidence[]> {
  const { fleet, store, platforms, traffic, signal } = cluster;
  const giveUpAt = Date.now() + REST_TIMEOUT_MS;
  for (;;) {
    await sleep(QUIET_MS, undefined, { signal });
    for (const node of fleet.living) node.assertAlive();
    const { isStored, unfinished } = await readStored(store, platforms);
    const evidence = platforms.map((platform) => ({
      transcripts: traffic.transcripts(isStored, platform),
      trace: readTrace(fleet.trace),
      outages: disruptions.outagesOf(platform),
    }));
    const isAtRest = unfinished === 0 && isQuiet(platforms);
    // A platform may still be waiting to offer a message again.
    const isAllIn = !evidence.flatMap(judge).some(({ kind }) => kind === "message never stored");
    if ((isAtRest && isAllIn) || Date.now() > giveUpAt) return evidence;
  }
}
