import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { expect, vi } from "vitest";

const MAIN = join(import.meta.dirname, "../../dist/main.js");
const SCRIPT = "script";
const SIZE = { cols: 80, rows: 24 };
/** A terminal shows nothing of what comes between these until it has all of it. */
const FRAME = { begin: "\x1b[?2026h", end: "\x1b[?2026l" };
const NO_SCRIPT = "A pseudo-terminal needs util-linux's `script`, which is not installed.";

/**
 * Starts `underway chat`, or another command, in a real pseudo-terminal, and reads it through a terminal emulator. The
 * shell around it prints the exit status, and whether the terminal's modes are as they were.
 */
export function inTerminal({ onTestFinished, skip }, cwd, words = "chat") {
  if (!String(spawnSync(SCRIPT, ["--version"]).stdout).includes("util-linux")) {
    if (process.env.CI) throw new Error(NO_SCRIPT);
    skip(NO_SCRIPT);
  }
  const command = [
    `stty cols ${SIZE.cols} rows ${SIZE.rows}; modes=$(stty -g)`,
    `"$NODE" "$MAIN" ${words}; echo "status $?"`,
    '[ "$modes" = "$(stty -g)" ] && echo "modes restored"',
  ].join("; ");
  // Ink draws nothing live under CI unless it is told otherwise, so that is always set.
  const env = { PATH: process.env.PATH, TERM: "xterm", CI: "true", NODE: process.execPath, MAIN };
  const child = spawn(SCRIPT, ["-qc", command, "/dev/null"], { cwd, env });
  onTestFinished(() => void child.kill("SIGKILL"));

  const emulator = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  let raw = "";
  let drawn = 0;
  child.stdout.setEncoding("utf8").on("data", (data) => {
    raw += data;
    const begun = raw.lastIndexOf(FRAME.begin);
    const whole = begun > raw.lastIndexOf(FRAME.end) ? begun : raw.length;
    emulator.write(raw.slice(drawn, whole));
    drawn = Math.max(drawn, whole);
  });
  const closed = once(child, "close");
  const text = () => {
    const buffer = emulator.buffer.active;
    const line = (_, at) => buffer.getLine(at).translateToString(true);
    return Array.from({ length: buffer.length }, line).join("\n");
  };
  const until = (check) => vi.waitFor(check, { timeout: 20_000 });
  return {
    /** The scrollback and the screen. */
    text,
    raw: () => raw,
    closed,
    type: (keys) => void child.stdin.write(keys),
    sees: (words) => until(() => expect(text()).toContain(words)),
    loses: (words) => until(() => expect(text()).not.toContain(words)),
  };
}
