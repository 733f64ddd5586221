import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { STREAM_MODES } from "@underway/core/internal";
import { openSqliteStore } from "@underway/store-sqlite";
import { APPROVER } from "./conversation.ts";
import type { Outage } from "./evidence.ts";
import { backAt, type NodeFiles, NodeProcess } from "./node.ts";
import type { Platform } from "./platforms.ts";
import type { Random } from "./random.ts";
import { readSending, readStored, type Stored } from "./stored.ts";
import { until } from "./until.ts";

const START_TIMEOUT_MS = 60_000;
/** Long enough to outlast a restart. In a direct chat nobody approves, and an approval soon expires. */
const GROUP_APPROVAL_MS = 60_000;

export interface ServiceOptions {
  readonly platforms: readonly Platform[];
  readonly random: Random;
  readonly dir: string;
  /** The folder for the store and the log. */
  readonly disk: string;
  /** Lets `NodeProcess.setClock` be used. */
  readonly clock?: string;
  readonly signal: AbortSignal;
}

/** One node at a time on one SQLite store, as a supervisor would run them. The first starts at once. */
export class Service {
  readonly files: NodeFiles;
  readonly #options: ServiceOptions;
  readonly #stateDir: string;
  readonly #nodes: NodeProcess[] = [];
  readonly #outages: Omit<Outage, "discordBackAt">[] = [];
  #node: NodeProcess;

  constructor(options: ServiceOptions) {
    const { dir, disk, clock } = options;
    this.#options = options;
    this.#stateDir = join(disk, "state");
    this.files = {
      config: join(dir, "config.json"),
      trace: join(dir, "trace.txt"),
      log: join(disk, "log.jsonl"),
      clock,
    };
    this.#node = this.#spawn();
  }

  /** The latest node, which may have ended. */
  get node(): NodeProcess {
    return this.#node;
  }

  get outages(): Outage[] {
    return this.#outages.map((outage) => ({
      ...outage,
      discordBackAt: backAt(this.#nodes, "discord/default", outage.killedAt),
    }));
  }

  /** When the latest outage began, or 0. */
  get lastOutageAt(): number {
    return this.#outages.at(-1)?.killedAt ?? 0;
  }

  /** Starts the next node. The last one must have ended. */
  start(): void {
    this.#node = this.#spawn();
  }

  /** Resolves once the node serves this many accounts. */
  async listening(count = this.#options.platforms.length): Promise<void> {
    const isUp = (): boolean => (this.node.assertAlive(), this.node.accounts.length >= count);
    if (await until(isUp, START_TIMEOUT_MS, this.#options.signal)) return;
    throw new Error(`A node did not begin to listen. See ${this.files.log}.`);
  }

  async kill(): Promise<void> {
    this.node.assertAlive();
    const killedAt = Date.now();
    await this.node.kill();
    this.#outages.push({ killedAt, sending: await this.#sendingAtDeath() });
  }

  /** Notes that the platforms are not heard from now on. Unlike a kill, this excuses no send. */
  noteOutage(): void {
    this.#outages.push({ killedAt: Date.now(), sending: [] });
  }

  /** Reads beside whichever node is running. Closing the store also empties SQLite's write-ahead log. */
  stored(): Promise<Stored> {
    const store = openSqliteStore(this.#stateDir, { guest: true });
    return readStored(store, this.#options.platforms).finally(() => store.close());
  }

  /** Each node gets other stream modes, so it also takes over runs that began in another. */
  #spawn(): NodeProcess {
    const { platforms, random } = this.#options;
    const look = (): object => ({
      streamMode: random.pick(STREAM_MODES),
      nativeStreaming: random.chance(30),
    });
    const config = {
      stateDir: this.#stateDir,
      agents: { default: { type: "module", path: join(import.meta.dirname, "agent.js") } },
      defaults: { allowFrom: "*", approvers: [APPROVER.id], approvalTimeoutMs: 1000 },
      channels: Object.fromEntries(
        platforms.map(({ name, account }) => [
          name,
          { ...account, ...look(), inGroups: { ...look(), approvalTimeoutMs: GROUP_APPROVAL_MS } },
        ]),
      ),
    };
    writeFileSync(this.files.config, JSON.stringify(config));
    const node = new NodeProcess(this.files);
    this.#nodes.push(node);
    return node;
  }

  /** Reads a copy, so that the next node finds the files as the kill left them. */
  async #sendingAtDeath(): Promise<string[]> {
    const copy = `${this.#stateDir}-copy`;
    cpSync(this.#stateDir, copy, { recursive: true });
    const store = openSqliteStore(copy);
    try {
      return await readSending(store, this.#options.platforms);
    } finally {
      await store.close();
      rmSync(copy, { recursive: true });
    }
  }
}
