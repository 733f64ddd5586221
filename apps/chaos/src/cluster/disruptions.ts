import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@underway/host";
import type { RedisServer } from "@underway/simulator";
import type { Outage } from "../evidence.ts";
import { backAt, type NodeProcess } from "../node.ts";
import type { Platform } from "../platforms.ts";
import { Probes } from "../probes.ts";
import type { Random } from "../random.ts";
import { readSending } from "../stored.ts";
import type { Traffic } from "../traffic.ts";
import { until } from "../until.ts";
import type { Fleet } from "./fleet.ts";

const TAKE_OVER_MS = 15_000;
const PAUSE_MS = 20_000;
const REDIS_DOWN_MS = 30_000;
const PATIENCE_MS = 90_000;
/** A script has four pauses, so these make runs that outlast a lease, and that end well within one. */
const LONG_RUN_PAUSE_MS = 10_000;
const SHORT_RUN_PAUSE_MS = 800;

export interface Cluster {
  readonly fleet: Fleet;
  readonly redis: RedisServer;
  readonly store: Store;
  readonly platforms: readonly Platform[];
  readonly traffic: Traffic;
  readonly random: Random;
  readonly signal: AbortSignal;
}

/** What is done to a cluster, and how long it takes to answer again. The judge has the rest to say. */
export class Disruptions {
  readonly figures: Record<string, number | string> = {};
  readonly violations: string[] = [];
  readonly #cluster: Cluster;
  readonly #probes: Probes;
  readonly #cuts: (Omit<Outage, "discordBackAt"> & { readonly account: string })[] = [];

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    this.#probes = new Probes(cluster.traffic, cluster.fleet.trace, cluster.signal);
  }

  /** Resolves once every node has the same share. */
  async even(): Promise<void> {
    const { fleet, platforms, signal } = this.#cluster;
    const isEven = (): boolean =>
      fleet.loads().every((load) => load === platforms.length / fleet.living.size);
    if (await until(isEven, PATIENCE_MS, signal)) return;
    throw new Error(`The accounts are not spread evenly: ${fleet.loads().join(", ")}.`);
  }

  async kill(): Promise<void> {
    const { fleet } = this.#cluster;
    await this.#strike("SIGKILL", (node) => fleet.kill(node));
    fleet.start();
  }

  async pause(): Promise<void> {
    const { node, at } = await this.#strike("SIGSTOP", async (it) => it.signal("SIGSTOP"));
    await this.#sleep(at + PAUSE_MS - Date.now());
    node.signal("SIGCONT");
    if (await until(() => node.accounts.length === 0, PATIENCE_MS, this.#cluster.signal)) return;
    this.violations.push("the paused node did not give up its accounts");
  }

  async stopRedis(): Promise<void> {
    const { redis, platforms } = this.#cluster;
    await this.#probes.startRuns(platforms, SHORT_RUN_PAUSE_MS);
    const killedAt = Date.now();
    await redis.stop();
    // Nobody dies, so no send's outcome has an excuse to go unrecorded.
    for (const { id } of platforms) this.#cuts.push({ account: id, killedAt, sending: [] });
    await this.#sleep(REDIS_DOWN_MS);
    await redis.start();
    await this.#timeAnswers("Redis is back", platforms, Date.now());
  }

  /** When an account was left unserved: by a disruption, or on its way from one node to another. */
  outagesOf({ id }: Platform): Outage[] {
    const { all } = this.#cluster.fleet;
    const moves = all
      .flatMap(({ turns }) => turns)
      .filter(({ kind }) => kind === "gave")
      .map(({ account, at }) => ({ account, killedAt: at, sending: [] }));
    return [...this.#cuts, ...moves]
      .filter(({ account }) => account === id)
      .map((cut) => ({ ...cut, discordBackAt: backAt(all, id, cut.killedAt) }));
  }

  async #strike(
    name: string,
    blow: (node: NodeProcess) => Promise<void>,
  ): Promise<{ node: NodeProcess; at: number }> {
    const { fleet, random, platforms, store, signal } = this.#cluster;
    const node = random.pick([...fleet.living]);
    const own = platforms.filter(({ id }) => node.accounts.includes(id));
    const runs = await this.#probes.startRuns(own, LONG_RUN_PAUSE_MS);
    const at = Date.now();
    await blow(node);
    for (const platform of own) {
      const sending = await readSending(store, [platform]);
      this.#cuts.push({ account: platform.id, killedAt: at, sending });
    }
    await this.#timeAnswers(name, own, at);

    const marked = (): number => runs.filter((run) => run.shownAt(/⚠️ Interrupted/)).length;
    if (!(await until(() => marked() === runs.length, TAKE_OVER_MS, signal))) {
      this.violations.push(`a run that ${name} cut off was not marked`);
    }
    this.figures[`${name}: accounts`] = own.map(({ id }) => id).join(" ");
    this.figures[`${name}: long runs marked`] = `${marked()} of ${runs.length}`;
    return { node, at };
  }

  async #timeAnswers(name: string, platforms: readonly Platform[], since: number): Promise<void> {
    const answered = platforms.map((it) => this.#probes.answeredAt(it, since + PATIENCE_MS));
    const slowestMs = Math.max(...(await Promise.all(answered))) - since;
    this.figures[`${name}: slowest answer, ms`] = slowestMs;
    if (slowestMs > TAKE_OVER_MS) {
      this.violations.push(`${name}: an account took over ${TAKE_OVER_MS / 1000} s to answer`);
    }
  }

  #sleep(ms: number): Promise<void> {
    return sleep(Math.max(0, ms), undefined, { signal: this.#cluster.signal });
  }
}
