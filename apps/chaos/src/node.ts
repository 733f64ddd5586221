import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { follow } from "./follow.ts";
import { TRACE_VARIABLE } from "./trace.ts";

const UNDERWAY = fileURLToPath(import.meta.resolve("@underway/cli/dist/main.js"));
const STEPPED_CLOCK = new URL("stepped-clock.js", import.meta.url).href;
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
  /** The process writes to it directly, as under `underway run 2>> log`. */
  readonly log: string;
  /** Holds how far its clock is from the true time. Without it, the clock is left alone. */
  readonly clock?: string;
}

/** One `underway run` process, from its start to its death. */
export class NodeProcess {
  readonly turns: Turn[] = [];
  /** The origin of its HTTP server, once that is open. */
  url: string | undefined;
  killedAt = Infinity;
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #log: string;
  readonly #clock: string | undefined;

  constructor({ config, trace, log, clock }: NodeFiles) {
    const preload = clock ? [`--import=${STEPPED_CLOCK}?offset=${encodeURIComponent(clock)}`] : [];
    const logFd = openSync(log, "a+");
    const stopFollowing = follow(logFd, (line) => {
      const [, account, words = ""] = TURN.exec(line) ?? [];
      const kind = KINDS[words];
      if (account && kind) this.turns.push({ account, kind, at: Date.now() });
      this.url ??= SERVING_HTTP.exec(line)?.[1];
    });
    this.#child = spawn(process.execPath, [...preload, UNDERWAY, "run", "--config", config], {
      env: { [TRACE_VARIABLE]: trace },
      stdio: ["ignore", "ignore", logFd],
    });
    this.#closed = once(this.#child, "close").finally(() => {
      stopFollowing();
      closeSync(logFd);
    });
    this.#log = log;
    this.#clock = clock;
  }

  /** The accounts that it serves now. */
  get accounts(): string[] {
    const latest = new Map(this.turns.map(({ account, kind }) => [account, kind]));
    return [...latest.keys()].filter((account) => latest.get(account) === "began");
  }

  get hasEnded(): boolean {
    return (this.#child.exitCode ?? this.#child.signalCode) !== null;
  }

  /** Steps its system clock, and that of its successors, to this far from the true time. */
  setClock(offsetMs: number): void {
    if (!this.#clock) throw new Error("This node was started without a file for its clock.");
    writeFileSync(this.#clock, String(offsetMs));
    this.#child.kill("SIGUSR2");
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
    this.killedAt = Math.min(this.killedAt, Date.now());
    this.#child.kill("SIGKILL");
    await this.#closed;
  }
}

/** When the first of `nodes` to do so began to serve `account` after `since`. Otherwise `since`. */
export function backAt(nodes: readonly NodeProcess[], account: string, since: number): number {
  const times = nodes
    // A line may be read after its node was killed, and must not pass for the successor's.
    .flatMap(({ turns, killedAt }) => turns.filter(({ at }) => at < killedAt))
    .filter((turn) => turn.account === account && turn.kind === "began" && turn.at > since)
    .map(({ at }) => at);
  return times.length > 0 ? Math.min(...times) : since;
}
