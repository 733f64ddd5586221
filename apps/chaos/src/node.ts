import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { PlatformName } from "./evidence.ts";
import { TRACE_VARIABLE } from "./trace.ts";

const UNDERWAY = fileURLToPath(import.meta.resolve("@underway/cli/dist/main.js"));
const LISTENING = /"(telegram|discord|slack)\/\w+ is listening/;

export interface NodeFiles {
  readonly config: string;
  readonly trace: string;
  readonly log: string;
}

/** One `underway run` process, from its start to its death. */
export class NodeProcess {
  /** When each platform's account began to listen. */
  readonly listeningAt = new Map<PlatformName, number>();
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
      const platform = LISTENING.exec(line)?.[1] as PlatformName | undefined;
      if (platform) this.listeningAt.set(platform, Date.now());
    });
  }

  /** Throws if it has ended without being told to. */
  assertAlive(): void {
    const end = this.#child.exitCode ?? this.#child.signalCode;
    if (end !== null) throw new Error(`A node ended by itself, with ${end}. See ${this.#log}.`);
  }

  /** Sends SIGKILL, and resolves when it is gone. Safe to repeat. */
  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#closed;
  }
}
