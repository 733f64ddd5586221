import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { TRACE_VARIABLE } from "./trace.ts";

const UNDERWAY = fileURLToPath(import.meta.resolve("@underway/cli/dist/main.js"));
const TURN = /"(\w+\/\w+) (is listening|is being handed over|is no longer served)/;
const SERVING_HTTP = /HTTP is served at ([^"\s]+)/;

/** A node began or ceased to serve an account, by its own log. */
export interface Turn {
  readonly account: string;
  readonly kind: "began" | "gave" | "lost";
  readonly at: number;
}

const KINDS: Readonly<Record<string, Turn["kind"]>> = {
  "is listening": "began",
  "is being handed over": "gave",
  "is no longer served": "lost",
};

export interface NodeFiles {
  readonly config: string;
  readonly trace: string;
  readonly log: string;
}

/** One `underway run` process, from its start to its death. */
export class NodeProcess {
  readonly turns: Turn[] = [];
  /** The origin of its HTTP server, once that is open. */
  url: string | undefined;
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #log: string;

  constructor({ config, trace, log }: NodeFiles) {
    const child = spawn(process.execPath, [UNDERWAY, "run", "--config", config], {
      env: { [TRACE_VARIABLE]: trace },
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#child = child;
    this.#closed = once(child, "close");
    this.#log = log;
    createInterface(child.stderr).on("line", (line) => {
      appendFileSync(log, `${line}\n`);
      const [, account, words = ""] = TURN.exec(line) ?? [];
      const kind = KINDS[words];
      if (account && kind) this.turns.push({ account, kind, at: Date.now() });
      this.url ??= SERVING_HTTP.exec(line)?.[1];
    });
  }

  /** The accounts that it serves now. */
  get accounts(): string[] {
    const latest = new Map(this.turns.map(({ account, kind }) => [account, kind]));
    return [...latest.keys()].filter((account) => latest.get(account) === "began");
  }

  readLog(): string {
    return readFileSync(this.#log, "utf8");
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.#child.kill(signal);
  }

  /** Throws if it has ended without being told to. */
  assertAlive(): void {
    const end = this.#child.exitCode ?? this.#child.signalCode;
    if (end !== null) throw new Error(`A node ended by itself, with ${end}. See ${this.#log}.`);
  }

  /** Sends SIGTERM, and resolves to its exit status. */
  async stop(): Promise<number | null> {
    this.#child.kill("SIGTERM");
    await this.#closed;
    return this.#child.exitCode;
  }

  /** Sends SIGKILL, and resolves when it is gone. Safe to repeat. */
  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#closed;
  }
}

/** When the first of `nodes` to do so began to serve `account` after `since`. Otherwise `since`. */
export function backAt(nodes: readonly NodeProcess[], account: string, since: number): number {
  const times = nodes
    .flatMap(({ turns }) => turns)
    .filter((turn) => turn.account === account && turn.kind === "began" && turn.at > since)
    .map(({ at }) => at);
  return times.length > 0 ? Math.min(...times) : since;
}
