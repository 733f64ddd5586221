import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTelegram } from "@underway/simulator";
import { words } from "@underway/testkit";
import { expect, vi } from "vitest";

const OWNER = { id: "1001", name: "Ann" };
/** Only a guard against hangs. */
const PATIENCE = { timeout: 40_000 };

/** Starts a built example as a process of its own, whose Telegram is the simulator. */
export async function startExample({ onTestFinished }, name, env = {}) {
  // Flood control would measure wall time here. The adapter's tests check pacing on a virtual clock.
  const sim = await startTelegram({ limits: "none" });
  const stateDir = await mkdtemp(join(tmpdir(), "underway-example-"));
  function launch() {
    const child = spawn(process.execPath, [join(import.meta.dirname, "../dist", name, "main.js")], {
      env: {
        PATH: process.env.PATH,
        STATE_DIR: stateDir,
        TELEGRAM_API_ROOT: sim.apiRoot,
        TELEGRAM_BOT_TOKEN: sim.token,
        TELEGRAM_USER_ID: OWNER.id,
        ...env,
      },
    });
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
    const exited = once(child, "close").then(([status]) => status);
    const crashed = exited.then((status) => `The example ended with status ${status}:\n${log}`);
    return { child, exited, crashed };
  }
  let running = launch();
  onTestFinished(async () => {
    running.child.kill("SIGKILL");
    await sim.close();
    await rm(stateDir, { recursive: true, maxRetries: 3 });
  });
  const chat = sim.dm(OWNER);

  /** Waits for a check to pass, and gives up at once if the example has ended. */
  async function until(check) {
    const passed = vi.waitFor(check, PATIENCE);
    expect(await Promise.race([passed.then(() => undefined), running.crashed])).toBeUndefined();
  }

  return {
    sim,
    chat,
    until,
    sees: (text) => until(() => expect(words(chat)).toContain(text)),
    press: (label) => until(() => chat.press(label, { from: OWNER })),
    /** Kills the process, and starts another on the same state. */
    restart: async () => {
      running.child.kill("SIGKILL");
      await running.exited;
      running = launch();
    },
    /** Resolves to the exit status. */
    stop: () => (running.child.kill("SIGTERM"), running.exited),
  };
}
