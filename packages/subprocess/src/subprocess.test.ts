import { spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startSubprocess } from "./index.ts";

const sh = (script) => startSubprocess({ command: "sh", args: ["-c", script] });

/** An orphan that nobody has reaped yet is dead too. */
function isRunning(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^[^Z]/.test(state.stdout.trim());
}

const expectGone = (pid) => expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false);

describe("startSubprocess", () => {
  it("passes on harmless variables and the program's own, and nothing else", async () => {
    vi.stubEnv("TELEGRAM_BOT_TOKEN", "secret");
    const child = await startSubprocess({ command: "env", env: { MINE: "1" } });
    const variables = await text(child.stdout);
    expect(variables).toMatch(/^PATH=/m);
    expect(variables).toMatch(/^MINE=1$/m);
    expect(variables).not.toMatch(/secret|undefined/);
  });

  it("gives arguments to no shell, and keeps output that is read late", async () => {
    const child = await startSubprocess({ command: "echo", args: ["$HOME; *"] });
    expect(await child.exited).toEqual({ code: 0, signal: null });
    await child.stop();
    expect(await text(child.stdout)).toBe("$HOME; *\n");
  });

  it.each([
    [{ command: "./no-such-program" }, /no such program/],
    [{ command: "python3 agent.py" }, /put its arguments in "args"/],
    [{ command: import.meta.filename }, /not executable/],
    [{ command: "sh", cwd: "/no/such/folder" }, /working folder/],
  ])("says why %j cannot start", async (program, reason) => {
    await expect(startSubprocess(program)).rejects.toThrow(reason);
  });

  it("kills a child and grandchild that ignore SIGTERM", async () => {
    const child = await sh("trap '' TERM; sleep 600 & echo $!; wait");
    const pid = Number((await child.stdout[Symbol.asyncIterator]().next()).value);
    expect(isRunning(pid)).toBe(true);
    await child.stop();
    expect((await child.exited).signal).toBe("SIGKILL");
    await expectGone(pid);
  });

  it.runIf(process.platform === "linux")("does not wait for a zombie", async () => {
    // The inner shell leaves the group, and then never reaps the child that it left there.
    const child = await sh(
      `sh -c 'sleep 600 & exec setsid sh -c "echo \\$\\$; exec sleep 600"' & wait`,
    );
    const parent = Number((await child.stdout[Symbol.asyncIterator]().next()).value);
    const kill = vi.spyOn(process, "kill");
    await child.stop();
    const polls = kill.mock.calls.filter(([, signal]) => signal === 0);
    kill.mockRestore();
    process.kill(parent);
    expect(polls.length).toBeLessThan(20);
  });

  it("ends what a program leaves behind", async () => {
    const child = await sh("sleep 600 & echo $!");
    await expectGone(Number(await text(child.stdout)));
  });

  it("does not wait for a daemon that holds the pipe", async () => {
    const script = `const daemon = child_process.spawn("sleep", ["600"], { detached: true, stdio: "inherit" });
      daemon.unref(); console.log(daemon.pid)`;
    const child = await startSubprocess({ command: process.execPath, args: ["-e", script] });
    const pid = Number(await text(child.stdout));
    onTestFinished(() => void process.kill(pid));
    expect(pid).toBeGreaterThan(1);
  });
});
