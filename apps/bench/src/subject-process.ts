import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Launch, Servers } from "./subjects.ts";
import type { Notice, Usage } from "./subjects/protocol.ts";

const PROBE = new URL("subjects/probe.js", import.meta.url).href;
const KEPT_LOG_CHARS = 2000;
const PATIENCE_MS = 60_000;

/** One subject's process. It has an empty environment, so no token or proxy of the user's reaches it. */
export class SubjectProcess {
  /** Resolves when a subject that does not poll is connected. */
  readonly ready: Promise<unknown>;
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #dir = mkdtempSync(join(tmpdir(), "underway-bench-"));
  #log = "";

  constructor(launch: Launch, servers: Servers) {
    const { node = process.execPath, args } = launch(servers, this.#dir);
    this.#child = spawn(node, ["--import", PROBE, ...args], {
      cwd: this.#dir,
      env: {},
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#closed = once(this.#child, "close");
    this.ready = this.#next((notice) => notice === "ready");
    this.#child.stderr?.on("data", (data: Buffer) => {
      this.#log = (this.#log + data.toString()).slice(-KEPT_LOG_CHARS);
    });
  }

  /** Waits for something that the process has to bring about, and fails if it ends or hangs first. */
  async expect<Value>(outcome: Promise<Value>, patienceMs = PATIENCE_MS): Promise<Value> {
    const failure = Promise.race([
      this.#closed.then(() => "ended by itself"),
      once(AbortSignal.timeout(patienceMs), "abort").then(() => "did not respond"),
    ]).then((what) => Promise.reject(new Error(`The subject ${what}.\n${this.#log}`)));
    return Promise.race([outcome, failure]);
  }

  usage(): Promise<Usage> {
    // If the process has gone, `expect` gives a better account than the failed send would.
    this.#child.send("usage", () => undefined);
    return this.expect(this.#next((notice) => typeof notice === "object"));
  }

  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#closed;
    rmSync(this.#dir, { recursive: true, force: true });
  }

  #next<Wanted extends Notice>(wanted: (notice: Notice) => notice is Wanted): Promise<Wanted> {
    return new Promise((resolve) => {
      this.#child.on("message", (notice: Notice) => {
        if (wanted(notice)) resolve(notice);
      });
    });
  }
}
