import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "../workspace.mjs";

/** The caller's environment, without the checkout's own tools, which a user would not have. */
const ENV = {
  ...process.env,
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(delimiter),
  NODE_PATH: undefined,
  INIT_CWD: undefined,
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  npm_config_update_notifier: "false",
};

/** The variables by which npm and pnpm could be led to the caller's own folders. */
const LOCATIONS = /^(?:xdg_|pnpm_|turbo_|npm_config_(?:cache|\w*prefix|store_dir)$)/i;

/**
 * The variables of another user, whose home, caches, pnpm store, global prefix and temporary files
 * are all in these folders. Only npm's settings, which name the registry, are the caller's.
 */
export function userIn(home: string, temporary: string): NodeJS.ProcessEnv {
  const inherited = Object.keys(process.env).filter((name) => LOCATIONS.test(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    HOME: home,
    TMPDIR: temporary,
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), ".npmrc"),
    npm_config_cache: join(home, ".npm"),
    npm_config_prefix: join(home, "global"),
    pnpm_config_store_dir: join(home, ".local/share/pnpm/store"),
  };
}

export interface Started {
  readonly child: ChildProcess;
  readonly output: { stdout: string; stderr: string };
  readonly exited: Promise<{ status: number | null; stdout: string; stderr: string }>;
}

function launch(cwd: string, [command, ...args]: [string, ...string[]], env = {}): Started {
  const child = spawn(command, args, { cwd, env: { ...ENV, ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const exited = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, exited };
}

/** Starts a process that lasts no longer than the test. */
export function start(...args: Parameters<typeof launch>): Started {
  const started = launch(...args);
  onTestFinished(() => void started.child.kill("SIGKILL"));
  return started;
}

/** Runs a command that must succeed, and gives its stdout. */
export function run(cwd: string, ...command: [string, ...string[]]): Promise<string> {
  return runAs({}, cwd, ...command);
}

/** The same with other variables, such as those of `userIn`. */
export async function runAs(
  env: NodeJS.ProcessEnv,
  cwd: string,
  ...command: [string, ...string[]]
): Promise<string> {
  const { status, stdout, stderr } = await launch(cwd, command, env).exited;
  expect(status, `${command.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}
