import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { STREAM_MODES } from "@underway/core/internal";
import { NodeProcess } from "../node.ts";
import type { Platform } from "../platforms.ts";

/** The nodes that share one Redis and one config. */
export class Fleet {
  /** Every node that was ever started. */
  readonly all: NodeProcess[] = [];
  readonly living = new Set<NodeProcess>();
  readonly trace: string;
  readonly #dir: string;
  readonly #config: string;

  constructor(dir: string, redisUrl: string, platforms: readonly Platform[]) {
    this.#dir = dir;
    this.#config = join(dir, "config.json");
    this.trace = join(dir, "trace.txt");
    const channels: Record<string, { accounts: Record<string, object> }> = {};
    for (const [place, { name, id, account }] of platforms.entries()) {
      const streamMode = STREAM_MODES[place % STREAM_MODES.length];
      (channels[name] ??= { accounts: {} }).accounts[id.slice(name.length + 1)] = {
        ...account,
        streamMode,
      };
    }
    const config = {
      stateDir: join(dir, "state"),
      store: { type: "redis", url: redisUrl },
      http: { host: "127.0.0.1", port: 0 },
      agents: {
        default: { type: "module", path: join(import.meta.dirname, "../../dist/agent.js") },
      },
      defaults: { allowFrom: "*", approvers: ["1"], approvalTimeoutMs: 1000 },
      channels,
    };
    writeFileSync(this.#config, JSON.stringify(config));
  }

  start(): NodeProcess {
    const log = join(this.#dir, `node-${this.all.length + 1}.jsonl`);
    const node = new NodeProcess({ config: this.#config, trace: this.trace, log });
    this.all.push(node);
    this.living.add(node);
    return node;
  }

  kill(node: NodeProcess): Promise<void> {
    this.living.delete(node);
    return node.kill();
  }

  /** How many accounts each living node serves. Throws if one has ended by itself. */
  loads(): number[] {
    return Array.from(this.living, (node) => (node.assertAlive(), node.accounts.length));
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((node) => this.kill(node)));
  }
}
