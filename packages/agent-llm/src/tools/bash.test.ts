import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { callTool, isRunning } from "../testing/call-tool.ts";
import { bashTool } from "./bash.ts";
import { Workspace } from "./workspace.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "underway-bash-")));
afterAll(() => rmSync(root, { recursive: true }));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const tool = bashTool(new Workspace(root, []));
const bash = (command, onUpdate?) => callTool(tool, { command }, onUpdate);

describe("bash", () => {
  it("asks at high risk", () => {
    expect(tool.policy({ command: "true" })).toMatchObject({ action: "confirm", risk: "high" });
  });

  it("runs in the workspace with no input, and keeps both outputs in order", async () => {
    expect(await bash("cat; pwd; echo two >&2; echo three")).toBe(`${root}\ntwo\nthree\n`);
  });

  it("gets no secret from our environment or from .bashrc", async () => {
    writeFileSync(join(root, ".bashrc"), "export RC_TOKEN=hidden");
    vi.stubEnv("HOME", root);
    vi.stubEnv("BOT_TOKEN", "hidden");
    const environment = await bash("env");
    expect(environment).toContain(`HOME=${root}`);
    expect(environment).not.toContain("hidden");
  });

  it.each([
    ["echo oops; exit 3", /^The command exited with status 3\.\noops$/],
    ["kill -9 $$", /ended by SIGKILL/],
    ["if (", /status 2\.\n.*syntax error/s],
  ])("fails %s with its output", async (command, message) => {
    await expect(bash(command)).rejects.toThrow(message);
  });

  it("shows output while it runs, and never half of a word", async () => {
    const shown = [];
    const command = "printf 'key sk-01'; until [ -e seen ]; do sleep 0.01; done; echo 23";
    await bash(command, ({ output }) => {
      shown.push(output);
      writeFileSync(join(root, "seen"), "");
    });
    expect(shown).toEqual(["key ", "sk-0123\n"]);
  });

  it("keeps the start and the end of a flood", async () => {
    const updates = [];
    const result = await bash("seq 1000000", (update) => updates.push(update));
    expect(result).toMatch(/^1\n2\n.*characters left out.*\n1000000\n$/s);
    expect(result.length).toBeLessThan(40_100);
    expect(updates.map(({ output }) => output).join("").length).toBeLessThanOrEqual(1_000_000);
    expect(updates.at(-1)).toEqual({ message: "Too much output to show live" });
  });

  it("ends what it left in the background", async () => {
    expect(isRunning(await bash("sleep 60 & echo $!"))).toBe(false);
  });

  it("ends its whole group on Stop", async () => {
    let pid;
    const call = bash("sleep 60 & echo $!; wait", ({ output }, stop) => {
      pid ??= output;
      stop();
    });
    await expect(call).rejects.toThrow("Stopped");
    expect(isRunning(pid)).toBe(false);
  });

  it("times out with the output so far", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const call = bash("echo begun; exec sleep 60", () => vi.advanceTimersByTime(120_000));
    await expect(call).rejects.toThrow("The command timed out after 120 s.\nbegun");
  });
});
