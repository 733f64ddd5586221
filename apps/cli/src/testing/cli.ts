import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MAIN = join(import.meta.dirname, "../../dist/main.js");

/** A folder of files that lasts for one test. Objects are written as JSON. */
export async function folder({ onTestFinished }, files = {}) {
  const dir = await mkdtemp(join(tmpdir(), "underway-cli-"));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    await writeFile(
      join(dir, name),
      typeof content === "string" ? content : JSON.stringify(content),
    );
  }
  return dir;
}

/** Starts the built command as a process of its own, with none of the caller's variables. */
export function underway({ onTestFinished }, cwd, args, env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const exited = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, exited };
}
